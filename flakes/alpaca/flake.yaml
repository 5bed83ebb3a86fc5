name: alpaca
description: Get market data and trade stocks, options and crypto with Alpaca, on a paper account by default
category: finance
keywords: [broker, portfolio, orders, quotes]
upstream:
  repo: https://github.com/alpacahq/alpaca-mcp-server
  package: alpaca-mcp-server
  package_version: "2.4.0"
  license: MIT
runner: python
build:
  entrypoint: [alpaca-mcp-server]
env:
  - {name: ALPACA_API_KEY, required: true, secret: true, description: Your key's ID}
  - {name: ALPACA_SECRET_KEY, required: true, secret: true, description: Its secret}
  - {name: ALPACA_PAPER_TRADE, description: "With false, orders use your live account and real money"}
  - {name: ALPACA_TOOLSETS, description: "The groups of tools to offer, such as account,stock-data. The default is all"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
network: ["*.alpaca.markets"]
tools:
  - place_stock_order
  - place_crypto_order
  - place_option_order
  - get_stock_bars
  - get_stock_quotes
  - get_stock_trades
  - get_crypto_bars
  - get_crypto_quotes
  - get_crypto_trades
  - search_alpaca_docs
  - fetch_alpaca_doc
  - search_alpaca_api_specs
  - list_alpaca_api_endpoints
  - get_alpaca_endpoint_docs
  - get_locates
  - create_locate
  - get_locate
  - get_locate_quotes
  - get_account_info
  - get_account_activities
  - get_account_activities_by_type
  - get_account_config
  - update_account_config
  - get_portfolio_history
  - get_all_assets
  - get_asset
  - get_calendar
  - get_clock
  - get_corporate_action_announcements
  - get_corporate_action_announcement
  - get_option_contracts
  - get_option_contract
  - get_orders
  - cancel_all_orders
  - get_order_by_id
  - cancel_order_by_id
  - replace_order_by_id
  - get_order_by_client_id
  - get_all_positions
  - close_all_positions
  - get_open_position
  - close_position
  - do_not_exercise_options_position
  - exercise_options_position
  - get_watchlists
  - create_watchlist
  - get_watchlist_by_id
  - update_watchlist_by_id
  - add_asset_to_watchlist_by_id
  - delete_watchlist_by_id
  - remove_asset_from_watchlist_by_id
  - get_fixed_income_latest_quotes
  - get_news
  - get_option_bars
  - get_option_exchange_codes
  - get_option_latest_quote
  - get_option_snapshot
  - get_option_chain
  - get_option_trades
  - get_option_latest_trade
  - get_market_movers
  - get_most_active_stocks
  - get_crypto_latest_bar
  - get_crypto_latest_orderbook
  - get_crypto_latest_quote
  - get_crypto_latest_trade
  - get_crypto_snapshot
  - get_corporate_actions
  - get_stock_latest_bar
  - get_stock_latest_quote
  - get_stock_snapshot
  - get_stock_latest_trade
smoke:
  env: {ALPACA_API_KEY: placeholder, ALPACA_SECRET_KEY: placeholder}
  reaches:
    - {tool: get_stock_bars, args: {symbols: AAPL}, host: data.alpaca.markets}
    - {tool: get_account_info, host: paper-api.alpaca.markets}
publish_image: true
