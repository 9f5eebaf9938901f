find_package(ICU REQUIRED COMPONENTS uc)
find_package(ZLIB REQUIRED)
find_package(spdlog REQUIRED)
find_library(BROTLI brotlienc REQUIRED)
find_library(SODIUM sodium REQUIRED)

dw_layer(base USES dw_reflect Threads::Threads PRIVATE ICU::uc ZLIB::ZLIB spdlog::spdlog ${BROTLI} ${SODIUM})
