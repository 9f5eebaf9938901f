dw_layer(animation HOT USES dw_assets)

# Joining two columns of a matrix in one wide register stalls each node on the store of its parent.
set_source_files_properties(clips/pose.cpp PROPERTIES COMPILE_OPTIONS -fno-slp-vectorize)
