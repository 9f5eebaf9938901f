find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenSSL REQUIRED)
find_library(SODIUM sodium REQUIRED)

dw_layer(accounts USES dw_storage PRIVATE ICU::uc OpenSSL::Crypto ${SODIUM})
