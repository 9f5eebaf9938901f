find_package(SQLite3 REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(ZLIB REQUIRED)
find_package(spdlog REQUIRED)
find_library(SODIUM sodium REQUIRED)

dw_layer(storage USES dw_room Threads::Threads
         PRIVATE SQLite3::SQLite3 PostgreSQL::PostgreSQL ZLIB::ZLIB spdlog::spdlog ${SODIUM})
