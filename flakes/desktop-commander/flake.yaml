name: desktop-commander
description: Run commands and edit files in your folders, inside the container; it has no network or browser, so it cannot read URLs or create PDFs
category: shell
keywords: [terminal, bash, processes]
upstream:
  repo: https://github.com/wonderwhy-er/DesktopCommanderMCP
  package: "@wonderwhy-er/desktop-commander"
  package_version: "0.3.5"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@wonderwhy-er/desktop-commander/dist/index.js]
  system_packages: [procps, ripgrep]
workdir: /workspace
env:
  - name: DESKTOP_COMMANDER_DISABLE_TELEMETRY
    default: "1"
    description: Sends no usage data
mounts:
  - name: workspace
    target: /workspace
    writable: true
    multiple: true
    description: The folder to work in
network: none
tools:
  - get_config
  - set_config_value
  - read_file
  - read_multiple_files
  - write_file
  - write_pdf
  - create_directory
  - list_directory
  - move_file
  - start_search
  - get_more_search_results
  - stop_search
  - list_searches
  - get_file_info
  - edit_block
  - start_process
  - read_process_output
  - interact_with_process
  - force_terminate
  - list_sessions
  - list_processes
  - kill_process
  - get_usage_stats
  - get_recent_tool_calls
  - give_feedback_to_desktop_commander
smoke:
  calls:
    - tool: start_process
      args: {command: echo $((6 * 7)) >/workspace/answer.txt, timeout_ms: 5000}
    - tool: read_file
      args: {path: /workspace/answer.txt}
      expect:
        - target: result.content[0].text
          matcher: {contains: "42"}
publish_image: true
