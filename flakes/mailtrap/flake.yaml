name: mailtrap
description: Send email with Mailtrap, read the test messages in its sandboxes, and manage templates and sending domains
category: communication
keywords: [transactional, smtp, inbox, email testing, deliverability]
upstream:
  repo: https://github.com/mailtrap/mailtrap-mcp
  package: mcp-mailtrap
  package_version: 0.9.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/mcp-mailtrap/dist/index.js]
env:
  - {name: MAILTRAP_API_TOKEN, required: true, secret: true, description: Your API token}
  - {name: MAILTRAP_ACCOUNT_ID, description: "Your account's number, such as 123456. Most tools that do not send need it"}
  - {name: DEFAULT_FROM_EMAIL, description: "The default sender, such as me@example.com"}
  - {name: MAILTRAP_SANDBOX_ID, description: "The default sandbox's number, for tools that take sandbox_id"}
  - {name: MAILTRAP_TEST_INBOX_ID, description: "The same, for tools that take test_inbox_id"}
  - {name: MAILTRAP_ORGANIZATION_ID, description: "Your organisation's number, for the tools for sub-accounts"}
  - {name: MAILTRAP_ORGANIZATION_API_TOKEN, secret: true, description: That organisation's token}
network: [mailtrap.io, "*.mailtrap.io"]
tools:
  - send-email
  - batch-send-transactional-email
  - batch-send-bulk-email
  - create-template
  - list-templates
  - get-template
  - update-template
  - delete-template
  - send-sandbox-email
  - batch-send-sandbox-email
  - get-sandbox-messages
  - show-sandbox-email-message
  - list-sandbox-projects
  - create-sandbox-project
  - get-sandbox-project
  - update-sandbox-project
  - delete-sandbox-project
  - create-sandbox-inbox
  - get-sandbox-inbox
  - update-sandbox-inbox
  - delete-sandbox-inbox
  - clean-sandbox-inbox
  - list-sandboxes
  - mark-sandbox-as-read
  - reset-sandbox-credentials
  - enable-sandbox-email-address
  - reset-sandbox-email-address
  - forward-sandbox-message
  - update-sandbox-message
  - delete-sandbox-message
  - get-sandbox-message-spam-score
  - get-sandbox-message-html-analysis
  - get-sandbox-message-headers
  - get-sandbox-message-html
  - get-sandbox-message-text
  - get-sandbox-message-raw
  - get-sandbox-message-eml
  - get-sandbox-message-html-source
  - list-sandbox-attachments
  - get-sandbox-attachment
  - get-sending-stats
  - list-email-logs
  - get-email-log-message
  - list-sending-domains
  - get-sending-domain
  - create-sending-domain
  - update-sending-domain
  - delete-sending-domain
  - send-sending-domain-setup-instructions
  - get-company-info
  - create-company-info
  - update-company-info
  - list-suppressions
  - create-suppression
  - delete-suppression
  - list-tracking-opt-outs
  - create-tracking-opt-out
  - delete-tracking-opt-out
  - list-webhooks
  - get-webhook
  - create-webhook
  - update-webhook
  - delete-webhook
  - get-contact
  - create-contact
  - update-contact
  - delete-contact
  - create-contact-event
  - list-contact-lists
  - get-contact-list
  - create-contact-list
  - update-contact-list
  - delete-contact-list
  - list-contact-fields
  - get-contact-field
  - create-contact-field
  - update-contact-field
  - delete-contact-field
  - create-contact-import
  - get-contact-import
  - create-contact-export
  - get-contact-export
  - list-email-campaigns
  - get-email-campaign
  - create-email-campaign
  - update-email-campaign
  - delete-email-campaign
  - start-email-campaign
  - schedule-email-campaign
  - cancel-email-campaign
  - terminate-email-campaign
  - reset-email-campaign
  - get-email-campaign-stats
  - list-accounts
  - get-billing-usage
  - list-account-accesses
  - remove-account-access
  - get-permission-resources
  - bulk-update-permissions
  - list-api-tokens
  - create-api-token
  - get-api-token
  - reset-api-token
  - delete-api-token
  - list-sub-accounts
  - create-sub-account
  - list-inbound-folders
  - get-inbound-folder
  - create-inbound-folder
  - update-inbound-folder
  - delete-inbound-folder
  - list-inbound-inboxes
  - get-inbound-inbox
  - create-inbound-inbox
  - update-inbound-inbox
  - delete-inbound-inbox
  - list-inbound-messages
  - get-inbound-message
  - delete-inbound-message
  - reply-to-inbound-message
  - reply-all-to-inbound-message
  - forward-inbound-message
  - list-inbound-threads
  - get-inbound-thread
  - delete-inbound-thread
smoke:
  env: {MAILTRAP_API_TOKEN: placeholder, MAILTRAP_ACCOUNT_ID: "1"}
  reaches:
    - {tool: list-templates, host: mailtrap.io}
publish_image: true
