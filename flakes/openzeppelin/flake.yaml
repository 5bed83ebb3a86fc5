name: openzeppelin
description: Generate smart contracts from OpenZeppelin's libraries
category: devtools
keywords: [solidity, ethereum, erc20, blockchain, cairo]
upstream:
  repo: https://github.com/OpenZeppelin/contracts-wizard
  package: "@openzeppelin/contracts-mcp"
  package_version: 0.7.1
  license: AGPL-3.0-only
runner: node
build:
  entrypoint: [node, node_modules/@openzeppelin/contracts-mcp/dist/cli.js]
network: none
tools:
  - solidity-erc20
  - solidity-erc721
  - solidity-erc1155
  - solidity-stablecoin
  - solidity-rwa
  - solidity-account
  - solidity-governor
  - solidity-custom
  - cairo-erc20
  - cairo-erc721
  - cairo-erc1155
  - cairo-erc6909
  - cairo-account
  - cairo-multisig
  - cairo-governor
  - cairo-vesting
  - cairo-custom
  - confidential-erc7984
  - stellar-account
  - stellar-fungible
  - stellar-governor
  - stellar-stablecoin
  - stellar-non-fungible
  - stellar-vault
  - stylus-erc20
  - stylus-erc721
  - stylus-erc1155
  - tron-trc20
  - tron-trc721
  - tron-trc1155
  - tron-governor
  - tron-custom
  - uniswap-hooks
smoke:
  calls:
    - tool: solidity-erc20
      args: {name: Teapot, symbol: TEA}
      expect:
        - target: result.content[0].text
          matcher: {contains: contract Teapot is ERC20}
publish_image: true
