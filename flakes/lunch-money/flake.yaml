name: lunch-money
description: Manage Lunch Money transactions, budgets, categories and accounts
category: finance
keywords: [personal finance, expenses, spending]
upstream:
  repo: https://github.com/akutishevsky/lunchmoney-mcp
  package: "@akutishevsky/lunchmoney-mcp"
  package_version: "3.0.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@akutishevsky/lunchmoney-mcp/build/index.js]
env:
  - {name: LUNCHMONEY_API_TOKEN, required: true, secret: true, description: Your Lunch Money access token}
mounts:
  - {name: files, target: /files, optional: true, description: A folder with receipts to attach to transactions}
network: [api.lunchmoney.dev]
tools:
  - get_user
  - get_all_categories
  - get_single_category
  - create_category
  - update_category
  - delete_category
  - get_all_tags
  - get_single_tag
  - create_tag
  - update_tag
  - delete_tag
  - get_transactions
  - get_single_transaction
  - create_transactions
  - update_transaction
  - delete_transaction
  - update_transactions_bulk
  - delete_transactions_bulk
  - create_transaction_group
  - delete_transaction_group
  - split_transaction
  - unsplit_transaction
  - attach_file_to_transaction
  - get_transaction_attachment_url
  - delete_transaction_attachment
  - get_recurring_items
  - get_single_recurring_item
  - get_budget_summary
  - get_budget_settings
  - upsert_budget
  - remove_budget
  - get_all_manual_accounts
  - get_single_manual_account
  - create_manual_account
  - update_manual_account
  - delete_manual_account
  - get_all_plaid_accounts
  - get_single_plaid_account
  - trigger_plaid_fetch
  - get_supported_cryptocurrencies
  - add_supported_cryptocurrency
  - get_all_manual_crypto
  - get_single_manual_crypto
  - create_manual_crypto
  - update_manual_crypto
  - delete_manual_crypto
  - get_all_synced_crypto
  - get_single_synced_crypto
  - get_synced_crypto_balance
  - refresh_synced_crypto
  - get_balance_history
  - get_account_balance_history
  - upsert_account_balance_history
  - delete_account_balance_history
  - get_crypto_synced_balance_history
  - upsert_crypto_synced_balance_history
  - delete_crypto_synced_balance_history
  - delete_balance_history_entry
  - update_deleted_account_details
smoke:
  env:
    LUNCHMONEY_API_TOKEN: placeholder
  reaches:
    - {tool: get_user, host: api.lunchmoney.dev}
publish_image: true
