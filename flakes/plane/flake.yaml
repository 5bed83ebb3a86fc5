name: plane
description: Manage projects, work items, cycles and pages in Plane
category: productivity
keywords: [issues, tickets, sprints, project management]
upstream:
  repo: https://github.com/makeplane/plane-mcp-server
  package: plane-mcp-server
  package_version: "0.3.5"
  license: MIT
runner: python
build:
  entrypoint: [plane-mcp-server]
args: [stdio]
env:
  - {name: PLANE_API_KEY, required: true, secret: true, description: Your Plane key}
  - {name: PLANE_WORKSPACE_SLUG, required: true, description: "The workspace's name in its URL, such as acme"}
  - {name: PLANE_BASE_URL, description: "A self-hosted Plane, such as http://localhost:8080. The default is https://api.plane.so"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - customer
  - customer_property
  - customer_request
  - cycle
  - get_pql_reference
  - initiative
  - intake
  - label
  - member
  - milestone
  - module
  - page
  - project
  - project_estimate
  - release
  - release_label
  - release_tag
  - state
  - work_log
  - workitem
  - workitem_activity
  - workitem_attachment
  - workitem_comment
  - workitem_link
  - workitem_property
  - workitem_relation
  - workitem_type
  - workspace
  - template
  - collection
smoke:
  env: {PLANE_API_KEY: placeholder, PLANE_WORKSPACE_SLUG: placeholder}
  reaches:
    - {tool: project, args: {action: list}, host: api.plane.so}
publish_image: true
