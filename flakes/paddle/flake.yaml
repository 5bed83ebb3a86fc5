name: paddle
description: Manage Paddle Billing products, prices, customers, subscriptions and transactions
category: finance
keywords: [payments, invoices, checkout, saas]
upstream:
  repo: https://github.com/PaddleHQ/paddle-mcp-server
  package: "@paddle/paddle-mcp"
  package_version: "0.1.6"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@paddle/paddle-mcp/build/index.js]
env:
  - {name: PADDLE_API_KEY, required: true, secret: true, description: Your Paddle API key}
  - {name: PADDLE_ENVIRONMENT, required: true, description: "The key's environment: sandbox or production"}
  - {name: PADDLE_MCP_TOOLS, description: "The tools to offer: non-destructive (the default), read-only, all, or names separated by commas"}
network: [api.paddle.com, sandbox-api.paddle.com]
tools:
  - list_products
  - create_product
  - get_product
  - list_prices
  - create_price
  - get_price
  - list_discounts
  - create_discount
  - get_discount
  - list_discount_groups
  - create_discount_group
  - get_discount_group
  - list_customers
  - create_customer
  - get_customer
  - list_addresses
  - create_address
  - get_address
  - list_businesses
  - create_business
  - get_business
  - list_transactions
  - create_transaction
  - get_transaction
  - preview_prices
  - preview_transaction_create
  - get_transaction_invoice
  - list_adjustments
  - create_adjustment
  - get_adjustment_credit_note
  - list_credit_balances
  - get_subscription
  - list_subscriptions
  - preview_subscription_update
  - create_subscription_charge
  - preview_subscription_charge
  - list_saved_payment_methods
  - get_saved_payment_method
  - create_customer_portal_session
  - list_notification_settings
  - create_notification_setting
  - get_notification_setting
  - list_events
  - list_notifications
  - get_notification
  - list_notification_logs
  - replay_notification
  - list_simulations
  - create_simulation
  - get_simulation
  - list_simulation_runs
  - create_simulation_run
  - get_simulation_run
  - list_simulation_run_events
  - get_simulation_run_event
  - replay_simulation_run_event
  - list_reports
  - create_report
  - get_report
  - get_report_csv
  - list_client_side_tokens
  - create_client_side_token
  - get_client_side_token
  - get_active_subscribers_metrics
  - get_monthly_recurring_revenue_metrics
  - get_revenue_metrics
  - get_refunds_metrics
  - get_chargebacks_metrics
  - get_checkout_conversion_metrics
  - get_monthly_recurring_revenue_change_metrics
smoke:
  env: {PADDLE_API_KEY: placeholder, PADDLE_ENVIRONMENT: production}
  reaches:
    - {tool: list_products, host: api.paddle.com}
publish_image: true
