name: iterable
description: Read and manage Iterable campaigns, templates, lists and users
category: marketing
keywords: [email, newsletters, journeys, push notifications]
upstream:
  repo: https://github.com/Iterable/mcp-server
  package: "@iterable/mcp"
  package_version: "1.9.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@iterable/mcp/dist/index.js]
env:
  - {name: ITERABLE_API_KEY, required: true, secret: true, description: Your Iterable API key}
  - {name: ITERABLE_BASE_URL, description: "For a project in the EU, https://api.eu.iterable.com"}
  - {name: ITERABLE_USER_PII, description: "With true, also offers the tools that read personal data"}
  - {name: ITERABLE_ENABLE_WRITES, description: "With true, also offers the tools that create, change and delete"}
  - {name: ITERABLE_ENABLE_SENDS, description: "With true, also offers the tools that send messages. It needs ITERABLE_ENABLE_WRITES"}
network: [api.iterable.com, api.eu.iterable.com]
tools:
  - get_campaigns
  - get_campaign
  - get_campaign_metrics
  - get_child_campaigns
  - get_catalog_item
  - get_catalogs
  - get_catalog_field_mappings
  - get_catalog_items
  - list_experiments
  - get_experiment
  - get_experiment_variants
  - get_experiment_metrics
  - get_experiment_totals
  - get_experiment_trends
  - get_journeys
  - get_lists
  - get_list_size
  - get_channels
  - get_message_types
  - get_snippets
  - get_snippet
  - get_templates
  - get_template_by_client_id
  - get_email_template
  - preview_email_template
  - get_sms_template
  - get_push_template
  - get_inapp_template
  - preview_inapp_template
  - get_user_fields
  - get_webhooks
smoke:
  env: {ITERABLE_API_KEY: "00000000000000000000000000000000"}
  reaches:
    - {tool: get_campaigns, host: api.iterable.com}
publish_image: true
