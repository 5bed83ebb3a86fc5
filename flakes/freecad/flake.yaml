name: freecad
description: Build and inspect models in FreeCAD on the host through its add-on; it cannot start a headless FreeCAD
category: design
keywords: [cad, 3d, parametric, fem, engineering]
upstream:
  repo: https://github.com/neka-nat/freecad-mcp
  package: freecad-mcp
  package_version: 0.1.28
  license: MIT
runner: python
build:
  entrypoint: [freecad-mcp]
args: ["--host=${FREECAD_HOST}"]
env:
  - {name: FREECAD_HOST, required: true, description: "Where the add-on listens, such as localhost. For this machine, also give --host-port 9875"}
  - {name: FREECAD_MCP_TOKEN, secret: true, description: "The add-on's token, if you set one"}
tools:
  - create_document
  - create_object
  - edit_object
  - delete_object
  - execute_code_async
  - execute_code_headless
  - get_async_status
  - execute_code
  - get_view
  - insert_part_from_library
  - get_objects
  - get_object
  - get_parts_list
  - reload_document
  - list_documents
  - get_rpc_status
  - run_fem_analysis
smoke:
  env: {FREECAD_HOST: placeholder.invalid}
  reaches:
    - {tool: list_documents, host: "placeholder.invalid:9875"}
publish_image: true
