dw_layer(presentation HOT USES dw_simulation)

# Joining two columns of a matrix in one wide register stalls each node on the store of its parent.
set_source_files_properties(animation/pose.cpp PROPERTIES COMPILE_OPTIONS -fno-slp-vectorize)
