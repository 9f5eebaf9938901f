dw_layer(http USES dw_hosting dw_accounts)
