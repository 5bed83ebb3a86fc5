name: ynab
description: Read and change the budgets, accounts and transactions of YNAB
category: finance
keywords: [you need a budget, personal finance, spending, expenses]
upstream:
  repo: https://github.com/pragprogrammer/mcp-ynab
  package: mcp-ynab
  package_version: 1.1.0
  license: AGPL-3.0-only
runner: python
build:
  entrypoint: [mcp-ynab]
env:
  - {name: YNAB_API_KEY, required: true, secret: true, description: "A personal access token, from Developer Settings"}
  - {name: RETRY_MAX_ATTEMPTS, description: How often a request is tried. The default is 3}
network: [api.ynab.com]
tools:
  - get_user
  - list_plans
  - get_plan
  - get_plan_settings
  - list_accounts
  - create_account
  - get_account
  - list_transactions
  - get_transaction
  - get_transactions_by_account
  - get_transactions_by_category
  - get_transactions_by_month
  - get_transactions_by_payee
  - search_transactions
  - create_transaction
  - create_transactions
  - update_transaction
  - delete_transaction
  - import_transactions
  - update_transactions
  - list_categories
  - get_category
  - create_category
  - update_category
  - create_category_group
  - update_category_group
  - get_category_for_month
  - update_category_for_month
  - list_payees
  - get_payee
  - update_payee
  - list_payee_locations
  - get_payee_location
  - get_payee_locations_by_payee
  - list_money_movements
  - get_money_movements_for_month
  - list_money_movement_groups
  - get_money_movement_groups_for_month
  - list_months
  - get_month
  - list_scheduled_transactions
  - get_scheduled_transaction
  - create_scheduled_transaction
  - update_scheduled_transaction
  - delete_scheduled_transaction
  - get_money_flow
  - get_spending_by_category
smoke:
  env: {YNAB_API_KEY: placeholder, RETRY_MAX_ATTEMPTS: "1"}
  reaches:
    - {tool: list_plans, host: api.ynab.com}
publish_image: true
