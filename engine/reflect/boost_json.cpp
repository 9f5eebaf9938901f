// Boost.JSON's implementation, compiled once for each target.
#include <boost/json/src.hpp>
