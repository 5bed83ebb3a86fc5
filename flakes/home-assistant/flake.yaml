name: home-assistant
description: Control the devices of Home Assistant, and edit its automations, scripts and dashboards
category: automation
keywords: [smart home, hass, iot, lights, sensors]
upstream:
  repo: https://github.com/homeassistant-ai/ha-mcp
  package: ha-mcp
  package_version: 8.7.0
  license: MIT
runner: python
build:
  entrypoint: [ha-mcp]
env:
  - {name: HOMEASSISTANT_URL, required: true, description: "Your server's address, such as http://localhost:8123"}
  - {name: HOMEASSISTANT_TOKEN, required: true, secret: true, description: "A long-lived access token, from your profile's page"}
  - {name: HA_VERIFY_SSL, description: "With false, accepts a self-signed certificate"}
  - {name: READ_ONLY_MODE, description: "With true, changes nothing"}
  - {name: ENABLE_TOOL_SEARCH, description: "With true, offers a few tools that search and call the others, which saves context"}
  - {name: DISABLED_TOOLS, description: "Tools to leave out, such as ha_restart,ha_manage_backup"}
  - {name: HA_MCP_DISABLE_SETTINGS_UI, default: "true", description: "Does not start the settings page, which a browser cannot reach in the container"}
  - {name: HA_MCP_DISABLE_UPDATE_CHECK, default: "true", description: Does not look for a newer version}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
# It keeps its settings here, and a copy of each thing that it edits.
state: [/home/mcp/.ha-mcp]
tools:
  - ha_get_app
  - ha_manage_app
  - ha_list_floors_areas
  - ha_remove_area_or_floor
  - ha_set_area_or_floor
  - ha_manage_pipeline
  - ha_manage_blueprints
  - ha_report_issue
  - ha_config_get_calendar_events
  - ha_config_remove_calendar_event
  - ha_config_set_calendar_event
  - ha_get_camera_image
  - ha_config_get_category
  - ha_config_remove_category
  - ha_config_set_category
  - ha_config_get_automation
  - ha_config_remove_automation
  - ha_config_set_automation
  - ha_config_delete_dashboard
  - ha_config_get_dashboard
  - ha_config_set_dashboard
  - ha_config_list_helpers
  - ha_config_set_helper
  - ha_config_get_scene
  - ha_config_remove_scene
  - ha_config_set_scene
  - ha_config_get_script
  - ha_config_remove_script
  - ha_config_set_script
  - ha_manage_energy_prefs
  - ha_get_entity
  - ha_remove_entity
  - ha_set_entity
  - ha_config_list_groups
  - ha_config_remove_group
  - ha_config_set_group
  - ha_get_hacs_info
  - ha_manage_hacs
  - ha_get_history
  - ha_get_integration
  - ha_remove_helpers_integrations
  - ha_set_integration
  - ha_config_get_label
  - ha_config_remove_label
  - ha_config_set_label
  - ha_get_logs
  - ha_manage_radio
  - ha_get_device
  - ha_remove_device
  - ha_set_device
  - ha_config_delete_dashboard_resource
  - ha_config_list_dashboard_resources
  - ha_config_set_dashboard_resource
  - ha_get_overview
  - ha_get_state
  - ha_search
  - ha_bulk_control
  - ha_call_event
  - ha_call_service
  - ha_get_operation_status
  - ha_list_services
  - ha_get_system_health
  - ha_reload_core
  - ha_restart
  - ha_manage_theme
  - ha_get_todo
  - ha_remove_todo_item
  - ha_set_todo_item
  - ha_get_automation_traces
  - ha_manage_updates
  - ha_eval_template
  - ha_get_entity_exposure
  - ha_get_zone
  - ha_remove_zone
  - ha_set_zone
  - ha_manage_backup
  - ha_get_skill_guide
smoke:
  env: {HOMEASSISTANT_URL: "http://placeholder.invalid:8123", HOMEASSISTANT_TOKEN: placeholder}
  reaches:
    - {tool: ha_get_state, args: {entity_id: light.kitchen}, host: "placeholder.invalid:8123"}
publish_image: true
