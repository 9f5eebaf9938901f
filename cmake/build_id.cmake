# Writes OUTPUT, which defines dw::build_id() as a hash of the files in SOURCES.
foreach(source ${SOURCES})
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 id "${hashes}")
string(SUBSTRING ${id} 0 16 id)
file(WRITE ${OUTPUT} "#include \"protocol/wire.h\"\nstd::string_view dw::build_id() { return \"${id}\"; }\n")
