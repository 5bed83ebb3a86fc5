name: resend
description: Send email, and manage contacts and domains, with Resend
category: communication
keywords: [mail, newsletter, smtp]
upstream:
  repo: https://github.com/resend/resend-mcp
  package: resend-mcp
  package_version: "2.22.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/resend-mcp/dist/index.js]
env:
  - name: RESEND_API_KEY
    required: true
    secret: true
    description: Your Resend key
  - name: SENDER_EMAIL_ADDRESS
    description: The default sender, such as news@example.com
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The files to attach or import
network: [api.resend.com]
tools:
  - get-tiptap-json-content
  - connect-to-editor
  - disconnect-from-editor
  - create-api-key
  - list-api-keys
  - update-api-key
  - remove-api-key
  - create-automation
  - update-automation
  - get-automation
  - duplicate-automation
  - remove-automation
  - get-automation-runs
  - create-broadcast
  - send-broadcast
  - list-broadcasts
  - get-broadcast
  - cancel-broadcast
  - duplicate-broadcast
  - remove-broadcast
  - compose-broadcast
  - update-broadcast
  - list-broadcast-clicked-links
  - list-broadcast-recipients
  - create-contact-import
  - get-contact-import
  - list-contact-imports
  - create-contact-property
  - list-contact-properties
  - get-contact-property
  - update-contact-property
  - remove-contact-property
  - create-contact
  - list-contacts
  - get-contact
  - update-contact
  - remove-contact
  - add-contact-to-segment
  - remove-contact-from-segment
  - list-contact-segments
  - list-contact-topics
  - update-contact-topics
  - create-domain
  - list-domains
  - get-domain
  - update-domain
  - remove-domain
  - verify-domain
  - create-domain-claim
  - get-domain-claim
  - verify-domain-claim
  - send-email
  - list-emails
  - get-email
  - list-received-emails
  - get-received-email
  - list-received-email-attachments
  - get-received-email-attachment
  - cancel-email
  - update-email
  - share-email
  - get-email-metrics
  - list-sent-email-attachments
  - get-sent-email-attachment
  - send-batch-emails
  - send-event
  - manage-events
  - list-logs
  - get-log
  - list-oauth-grants
  - revoke-oauth-grant
  - create-segment
  - list-segments
  - get-segment
  - update-segment
  - remove-segment
  - add-suppression
  - list-suppressions
  - get-suppression
  - remove-suppression
  - batch-add-suppressions
  - batch-remove-suppressions
  - create-template
  - list-templates
  - get-template
  - compose-template
  - update-template
  - remove-template
  - publish-template
  - duplicate-template
  - create-topic
  - list-topics
  - get-topic
  - update-topic
  - remove-topic
  - create-webhook
  - list-webhooks
  - get-webhook
  - update-webhook
  - list-webhook-events
  - get-webhook-event
  - replay-webhook-event
  - rotate-webhook-signing-secret
  - list-webhook-event-attempts
  - remove-webhook
smoke:
  env:
    RESEND_API_KEY: re_placeholder
  reaches:
    - {tool: list-api-keys, host: api.resend.com}
publish_image: true
