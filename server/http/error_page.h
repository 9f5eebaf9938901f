#pragma once

#include "http/transport/message.h"

namespace dw {

/// Turns an error into a page, if a person's browser asked for one. The routes that scripts use keep their JSON.
/// `root` is what a proxy puts before each route.
HttpResponse as_page_if_wanted(const HttpRequest& request, HttpResponse response, std::string_view root);

}  // namespace dw
