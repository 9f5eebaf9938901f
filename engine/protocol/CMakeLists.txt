dw_layer(protocol USES dw_simulation)
# All of the engine, so that no page goes on with other code than its room runs.
dw_source_hash(dw_protocol build_id protocol/wire.h engine/*.cpp engine/*.h engine/*.fbs engine/sandbox/*.ts engine/sandbox/*.wat
               web/bridge/*.cpp web/bridge/*.h)
