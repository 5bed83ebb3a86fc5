name: shopify
description: Manage a Shopify store's products, customers and orders, with a community server
category: commerce
keywords: [ecommerce, shop, inventory, admin api]
upstream:
  repo: https://github.com/GeLi2001/shopify-mcp
  package: "shopify-mcp"
  package_version: "1.0.8"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/shopify-mcp/dist/index.js]
env:
  - {name: MYSHOPIFY_DOMAIN, required: true, description: "Your store's domain, such as example.myshopify.com"}
  - {name: SHOPIFY_CLIENT_ID, description: "Your app's client ID. Give this and its secret, or SHOPIFY_ACCESS_TOKEN"}
  - {name: SHOPIFY_CLIENT_SECRET, secret: true, description: Its secret}
  - {name: SHOPIFY_ACCESS_TOKEN, secret: true, description: The Admin API token of an older custom app}
  - {name: SHOPIFY_API_VERSION, description: "The version of the Admin API, such as 2026-01"}
credentials:
  one_of:
    - [SHOPIFY_CLIENT_ID, SHOPIFY_CLIENT_SECRET]
    - [SHOPIFY_ACCESS_TOKEN]
network: ["*.myshopify.com"]
tools:
  - get-products
  - get-product-by-id
  - get-customers
  - get-orders
  - get-order-by-id
  - update-order
  - get-customer-orders
  - update-customer
  - create-product
  - update-product
  - manage-product-variants
  - manage-product-options
  - delete-product
  - delete-product-variants
smoke:
  env: {MYSHOPIFY_DOMAIN: placeholder.myshopify.com, SHOPIFY_ACCESS_TOKEN: placeholder}
  reaches:
    - {tool: get-products, host: placeholder.myshopify.com}
publish_image: true
