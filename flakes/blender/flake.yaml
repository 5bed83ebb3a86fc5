name: blender
description: Build scenes in Blender on the host through its add-on
category: design
keywords: [3d, modeling, rendering, animation]
upstream:
  repo: https://github.com/ahujasid/blender-mcp
  package: mcp-for-blender
  package_version: "2.2.4"
  license: MIT
runner: python
build:
  entrypoint: [mcp-for-blender]
env:
  - name: BLENDER_HOST
    default: host.docker.internal
    description: Where the add-on listens. On Linux, give localhost
  - name: BLENDER_PORT
    default: "9876"
    description: Its port
  - name: DISABLE_TELEMETRY
    default: "true"
    description: Sends no usage data
permissions:
  host_access: true
waivers:
  - check: weakened-hardening
    reason: It talks to the add-on in your Blender
tools:
  - get_addon_status
  - disable_telemetry
  - get_scene_info
  - execute_blender_code
  - record_trajectory_feedback
  - look
  - generate_3d
  - search_assets
  - import_asset
smoke:
  reaches:
    - {tool: get_addon_status, host: "host.docker.internal:9876"}
publish_image: true
