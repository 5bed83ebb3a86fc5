name: tree-sitter
description: Explore source code by its syntax trees, and find its symbols, usages and complexity
category: devtools
keywords: [ast, parser, code analysis, static analysis]
upstream:
  repo: https://github.com/wrale/mcp-server-tree-sitter
  package: mcp-server-tree-sitter
  package_version: 0.7.0
  license: MIT
runner: python
build:
  entrypoint: [mcp-server-tree-sitter]
  dependencies: ["tree-sitter-language-pack<1"] # Later versions download each parser when it is first used.
env:
  - {name: MCP_TS_CONFIG_PATH, file: read, description: "A YAML file with settings, such as ~/.config/tree-sitter/config.yaml"}
mounts:
  - {name: workspace, target: /workspace, multiple: true, description: The projects to explore}
network: none
tools:
  - configure
  - register_project_tool
  - list_projects_tool
  - remove_project_tool
  - list_languages
  - check_language_available
  - list_files
  - get_file
  - get_file_metadata
  - get_ast
  - get_node_at_position
  - find_text
  - run_query
  - get_query_template_tool
  - list_query_templates_tool
  - build_query
  - adapt_query
  - get_node_types
  - get_symbols
  - analyze_project
  - get_dependencies
  - analyze_complexity
  - find_similar_code
  - find_usage
  - clear_cache
  - diagnose_config
smoke:
  setup: |
    printf 'def greet(name):\n    return name\n' >/workspace/hello.py
  calls:
    - tool: register_project_tool
      args: {path: /workspace, name: demo}
    - tool: get_symbols
      args: {project: demo, file_path: hello.py}
      expect:
        - {target: "result.content[0].text", matcher: {contains: greet}}
publish_image: true
