name: flakegen
description: MCP servers, pinned, hardened and tested
