name: email
description: Read, search, send and organise email over IMAP and SMTP, without upstream's macOS calendar features
category: communication
keywords: [inbox, mailbox, drafts, attachments]
upstream:
  repo: https://github.com/codefuturist/email-mcp
  package: "@codefuturist/email-mcp"
  package_version: "0.2.0"
  license: LGPL-3.0-or-later
runner: node
build:
  entrypoint: [node, node_modules/@codefuturist/email-mcp/dist/main.js]
args: [stdio]
env:
  - {name: MCP_EMAIL_ADDRESS, required: true, description: "Your address, such as me@example.com"}
  - {name: MCP_EMAIL_PASSWORD, required: true, secret: true, description: Your password or app password}
  - {name: MCP_EMAIL_IMAP_HOST, required: true, description: "The IMAP server, such as imap.example.com"}
  - {name: MCP_EMAIL_SMTP_HOST, required: true, description: "The SMTP server, such as smtp.example.com"}
  - {name: MCP_EMAIL_USERNAME, description: "The login name, if it is not the address"}
  - {name: MCP_EMAIL_FULL_NAME, description: The sender's name}
  - {name: MCP_EMAIL_IMAP_PORT, description: The IMAP port. The default is 993}
  - {name: MCP_EMAIL_IMAP_TLS, description: "With false, the IMAP connection does not start with TLS"}
  - {name: MCP_EMAIL_SMTP_PORT, description: The SMTP port. The default is 465}
  - {name: MCP_EMAIL_SMTP_TLS, description: "With false, the SMTP connection does not start with TLS, as on port 587"}
  - {name: MCP_EMAIL_SMTP_STARTTLS, description: "With true, the SMTP connection uses STARTTLS"}
  - {name: MCP_EMAIL_READ_ONLY, description: "With true, offers only the tools that read"}
state: [/home/mcp/.local/state/email-mcp]
tools:
  - list_accounts
  - list_mailboxes
  - list_emails
  - get_email
  - get_emails
  - get_email_status
  - search_emails
  - download_attachment
  - extract_contacts
  - get_thread
  - list_templates
  - extract_calendar
  - add_to_calendar
  - check_calendar_permissions
  - list_calendars
  - list_events
  - list_reminders
  - create_reminder
  - analyze_email_for_scheduling
  - get_email_stats
  - check_health
  - find_email_folder
  - get_watcher_status
  - list_presets
  - get_hooks_config
  - check_notification_setup
  - test_notification
  - configure_alerts
  - send_email
  - reply_email
  - forward_email
  - move_email
  - delete_email
  - mark_email
  - list_labels
  - add_label
  - remove_label
  - create_label
  - delete_label
  - bulk_action
  - save_draft
  - send_draft
  - create_mailbox
  - rename_mailbox
  - delete_mailbox
  - apply_template
  - schedule_email
  - list_scheduled
  - cancel_scheduled
smoke:
  env: {MCP_EMAIL_ADDRESS: placeholder@example.com, MCP_EMAIL_PASSWORD: placeholder, MCP_EMAIL_IMAP_HOST: placeholder.invalid, MCP_EMAIL_SMTP_HOST: placeholder.invalid}
  reaches:
    - {tool: list_mailboxes, args: {account: default}, host: "placeholder.invalid:993"}
publish_image: true
