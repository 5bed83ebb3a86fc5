name: webflow
description: Edit and publish Webflow sites, pages and CMS collections; the Designer's tools need Webflow's bridge app and --publish 1338
category: web
keywords: [website builder, cms, designer, no-code]
upstream:
  package: webflow-mcp-server
  package_version: 1.0.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/webflow-mcp-server/dist/index.js]
env:
  - {name: WEBFLOW_TOKEN, required: true, secret: true, description: A site's or workspace's API token}
# get_image_preview fetches any address that it is given.
network: open
tools:
  - webflow_guide_tool
  - ask_webflow_ai
  - collections_list
  - collections_get
  - collections_create
  - collection_fields_create_static
  - collection_fields_create_option
  - collection_fields_create_reference
  - collection_fields_update
  - collections_items_create_item_live
  - collections_items_update_items_live
  - collections_items_list_items
  - collections_items_create_item
  - collections_items_update_items
  - collections_items_publish_items
  - collections_items_delete_item
  - components_list
  - components_get_content
  - components_update_content
  - components_get_properties
  - components_update_properties
  - pages_list
  - pages_get_metadata
  - pages_update_page_settings
  - pages_get_content
  - pages_update_static_content
  - site_registered_scripts_list
  - site_applied_scripts_list
  - add_inline_site_script
  - delete_all_site_scripts
  - sites_list
  - sites_get
  - sites_publish
  - asset_tool
  - get_image_preview
  - de_component_tool
  - element_builder
  - element_tool
  - de_page_tool
  - style_tool
  - de_learn_more_about_styles
  - variable_tool
  - get_designer_app_connection_info
smoke:
  env: {WEBFLOW_TOKEN: placeholder}
  reaches:
    - {tool: sites_list, host: api.webflow.com}
publish_image: true
