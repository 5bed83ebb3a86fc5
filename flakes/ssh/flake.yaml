name: ssh
description: Run commands and read and write files on one remote machine over SSH, with a policy and an audit log; it cannot transfer local files
category: shell
keywords: [sftp, remote server, sudo, linux, sysadmin]
upstream:
  repo: https://github.com/tufantunc/ssh-mcp
  package: ssh-mcp
  package_version: 2.11.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/ssh-mcp/build/index.js]
args: ["--host=${SSH_MCP_HOST}", "--user=${SSH_MCP_USER}", "--port=${SSH_MCP_PORT}", "--group=${SSH_MCP_GROUP}"]
env:
  - {name: SSH_MCP_HOST, required: true, description: "The machine, such as server.example.com or localhost"}
  - {name: SSH_MCP_PORT, default: "22", description: Its port}
  - {name: SSH_MCP_USER, required: true, description: The user to log in as}
  - {name: SSH_MCP_KEY, secret: true, file: read, description: "The file of your private key, such as ~/.ssh/id_ed25519"}
  - {name: SSH_MCP_PASSPHRASE, secret: true, description: That key's passphrase}
  - {name: SSH_MCP_PASSWORD, secret: true, description: "The user's password, instead of a key"}
  - {name: SSH_MCP_SUDO_PASSWORD, secret: true, description: The password for sudo}
  - {name: SSH_MCP_GROUP, description: "The policy for commands: prod, staging or dev. The default, prod, is the strictest"}
credentials:
  one_of:
    - [SSH_MCP_KEY]
    - [SSH_MCP_PASSWORD]
state: [/home/mcp/.local/share/ssh-mcp]
tools:
  - list-connections
  - list-sessions
  - open-session
  - close-session
  - read-session-output
  - read-command
  - run-command
  - privileged-command
  - signal-process
  - sftp-upload
  - sftp-download
  - sftp-list
  - sftp-upload-file
  - sftp-download-file
smoke:
  env: {SSH_MCP_HOST: placeholder.invalid, SSH_MCP_USER: placeholder, SSH_MCP_PASSWORD: placeholder}
  reaches:
    - {tool: read-command, args: {command: ls}, host: "placeholder.invalid:22"}
publish_image: true
