name: xero
description: Work with Xero invoices, contacts and payroll
category: finance
keywords: [accounting, bookkeeping, payments]
upstream:
  repo: https://github.com/XeroAPI/xero-mcp-server
  package: "@xeroapi/xero-mcp-server"
  package_version: "0.0.17"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@xeroapi/xero-mcp-server/dist/index.js]
env:
  - name: XERO_CLIENT_ID
    required: true
    description: A custom connection's ID
  - name: XERO_CLIENT_SECRET
    required: true
    secret: true
    description: Its secret
  - name: XERO_SCOPES
    description: Its scopes, separated by spaces, such as accounting.contacts accounting.settings
network: [api.xero.com, identity.xero.com]
tools:
  - delete-timesheet
  - get-timesheet
  - create-contact
  - create-credit-note
  - create-manual-journal
  - create-invoice
  - create-quote
  - create-payment
  - create-item
  - create-bank-transaction
  - create-timesheet
  - create-tracking-category
  - create-tracking-options
  - list-accounts
  - list-contacts
  - list-credit-notes
  - list-invoices
  - list-items
  - list-manual-journals
  - list-quotes
  - list-tax-rates
  - list-trial-balance
  - list-payments
  - list-profit-and-loss
  - list-bank-transactions
  - list-payroll-employees
  - list-report-balance-sheet
  - list-organisation-details
  - list-payroll-employee-leave
  - list-payroll-leave-periods
  - list-payroll-employee-leave-types
  - list-payroll-employee-leave-balances
  - list-payroll-leave-types
  - list-aged-receivables-by-contact
  - list-aged-payables-by-contact
  - list-timesheets
  - list-contact-groups
  - list-tracking-categories
  - update-contact
  - update-credit-note
  - update-invoice
  - update-manual-journal
  - update-quote
  - update-item
  - update-bank-transaction
  - approve-timesheet
  - add-timesheet-line
  - update-timesheet-line
  - revert-timesheet
  - update-tracking-category
  - update-tracking-options
smoke:
  env:
    XERO_CLIENT_ID: placeholder
    XERO_CLIENT_SECRET: placeholder
  reaches:
    - {tool: list-accounts, host: identity.xero.com}
publish_image: true
