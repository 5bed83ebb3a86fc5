name: vuetify
description: Read Vuetify's component API, guides and upgrade rules; with a Vuetify One key, also manage bins and playgrounds
category: docs
keywords: [vue, material design, ui library, frontend, migration]
upstream:
  repo: https://github.com/vuetifyjs/mcp
  package: "@vuetify/mcp"
  package_version: 0.12.1
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@vuetify/mcp/dist/index.js]
env:
  - {name: VUETIFY_API_KEY, secret: true, description: "A Vuetify One key, for bins, playgrounds and links"}
  - {name: GITHUB_TOKEN, secret: true, description: "A GitHub token, for a higher rate limit on the guides"}
state: [/home/mcp/.cache/Vuetify] # The server cannot list its resources without this folder.
network: [api.github.com, cdn.jsdelivr.net, "*.vuetifyjs.com"]
tools:
  - get_vuetify_api_by_version
  - get_component_api_by_version
  - get_directive_api_by_version
  - get_installation_guide
  - get_feature_guides
  - get_feature_guide
  - get_exposed_exports
  - get_frequently_asked_questions
  - get_release_notes_by_version
  - get_vuetify_one_installation_guide
  - get_upgrade_guide
  - get_upgrade_plan
  - get_upgrade_rules
  - get_migration_receipt_schema
  - get_v4_breaking_changes
  - get_v3_breaking_changes
  - get_v2_to_v3_component_map
  - get_v3_upgrade_playbook
  - get_v3_upgrade_baseline_recipe
  - get_vuetify0_installation_guide
  - get_vuetify0_package_guide
  - get_vuetify0_composable_list
  - get_vuetify0_component_list
  - get_vuetify0_composable_guide
  - get_vuetify0_component_guide
  - get_vuetify0_exports_list
  - get_vuetify0_skill
  - create_bug_report
  - create_vuetify_bin
  - get_all_bins
  - update_vuetify_bin
  - get_bin
  - create_vuetify_link
  - get_all_links
  - create_vuetify_playground
  - get_all_playgrounds
  - update_vuetify_playground
  - get_playground
smoke:
  calls:
    - tool: get_v2_to_v3_component_map
      expect:
        - target: result.content[0].text
          matcher: {regex: "(?i)v-?simple-?table"}
  reaches:
    - {tool: get_vuetify_api_by_version, args: {version: latest}, host: cdn.jsdelivr.net}
publish_image: true
