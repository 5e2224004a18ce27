declare module "node-uci";
