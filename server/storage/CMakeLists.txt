find_package(SQLite3 REQUIRED)
find_package(PostgreSQL REQUIRED)

dw_layer(storage USES dw_base dw_room PRIVATE SQLite3::SQLite3 PostgreSQL::PostgreSQL)
