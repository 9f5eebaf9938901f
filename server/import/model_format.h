#pragma once

#include "import/asset_format.h"

namespace dw {

AssetFormat model_format();

}  // namespace dw
