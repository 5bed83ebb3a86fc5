name: proxmox
description: Manage the virtual machines, containers, snapshots and backups of a Proxmox VE cluster
category: cloud
keywords: [vm, lxc, homelab, virtualization, qemu]
upstream:
  repo: https://github.com/antonio-mello-ai/mcp-proxmox
  package: mcp-proxmox
  package_version: "1.2.3"
  license: MIT
runner: python
build:
  entrypoint: [mcp-proxmox]
env:
  - {name: PROXMOX_HOST, required: true, description: "A node's host name or address, such as pve.example.com"}
  - {name: PROXMOX_TOKEN_ID, required: true, description: "The API token's ID, such as root@pam!mcp"}
  - {name: PROXMOX_TOKEN_SECRET, required: true, secret: true, description: Its secret}
  - {name: PROXMOX_PORT, description: The API's port. The default is 8006}
  - {name: PROXMOX_VERIFY_SSL, description: "With true, checks the node's certificate, which the server does not do by default"}
tools:
  - list_nodes
  - get_node_status
  - list_vms
  - list_containers
  - get_guest_status
  - start_guest
  - stop_guest
  - shutdown_guest
  - reboot_guest
  - list_snapshots
  - create_snapshot
  - rollback_snapshot
  - delete_snapshot
  - list_storages
  - list_storage_content
  - create_vm
  - create_container
  - clone_guest
  - delete_guest
  - list_backups
  - create_backup
  - restore_backup
  - exec_command
  - vm_screenshot
  - vm_send_key
  - vm_send_text
  - get_guest_metrics
  - list_tasks
  - list_networks
  - resize_guest
  - list_firewall_rules
  - add_firewall_rule
  - delete_firewall_rule
  - migrate_guest
  - list_templates
  - create_template
  - configure_cloud_init
smoke:
  env: {PROXMOX_HOST: placeholder.invalid, PROXMOX_TOKEN_ID: "placeholder@pam!placeholder", PROXMOX_TOKEN_SECRET: placeholder}
  reaches:
    - {tool: list_nodes, host: "placeholder.invalid:8006"}
publish_image: true
