import type { Examples } from './example';

const CITIES = 'GEOADD cities 116.40 39.90 Beijing 117.20 39.08 Tianjin 121.47 31.23 Shanghai';
const ORDERS = ['XADD orders 1-0 item tea', 'XADD orders 2-0 item rice'];
const GROUP = [...ORDERS, 'XGROUP CREATE orders packers 0'];
const TAKEN = [...GROUP, 'XREADGROUP GROUP packers ada COUNT 1 STREAMS orders >'];

export const PLACE_AND_STREAM_EXAMPLES: Examples = {
  geoadd: [CITIES, 'TYPE cities', 'ZSCORE cities Beijing'],
  geodist: [CITIES, 'GEODIST cities Beijing Shanghai KM'],
  geohash: [CITIES, 'GEOHASH cities Beijing Tianjin Shanghai'],
  geopos: [CITIES, 'GEOPOS cities Beijing'],
  georadius: [CITIES, 'GEORADIUS cities 117 39 200 KM WITHDIST ASC'],
  georadius_ro: [CITIES, 'GEORADIUS_RO cities 117 39 50 KM'],
  georadiusbymember: [CITIES, 'GEORADIUSBYMEMBER cities Beijing 200 KM WITHDIST ASC'],
  georadiusbymember_ro: [CITIES, 'GEORADIUSBYMEMBER_RO cities Beijing 200 KM'],
  geosearch: [CITIES, 'GEOSEARCH cities FROMMEMBER Beijing BYRADIUS 200 KM ASC WITHDIST'],
  geosearchstore: [
    CITIES,
    'GEOSEARCHSTORE near cities FROMLONLAT 117 39 BYBOX 300 300 KM',
    'ZRANGE near 0 -1',
  ],

  xack: [...TAKEN, 'XACK orders packers 1-0', 'XPENDING orders packers'],
  xadd: ['XADD orders * item tea', 'XADD orders MAXLEN 100 * item rice', 'XRANGE orders - +'],
  xautoclaim: [...TAKEN, 'XAUTOCLAIM orders packers bob 0 0 JUSTID'],
  xclaim: [...TAKEN, 'XCLAIM orders packers bob 0 1-0', 'XPENDING orders packers - + 10'],
  xdel: [...ORDERS, 'XDEL orders 1-0', 'XLEN orders'],
  'xgroup|create': ['XGROUP CREATE orders packers $ MKSTREAM', 'XINFO GROUPS orders'],
  'xgroup|createconsumer': [...GROUP, 'XGROUP CREATECONSUMER orders packers ada'],
  'xgroup|delconsumer': [...TAKEN, 'XGROUP DELCONSUMER orders packers ada'],
  'xgroup|destroy': [...GROUP, 'XGROUP DESTROY orders packers'],
  'xgroup|setid': [
    ...GROUP,
    'XGROUP SETID orders packers 1-0',
    'XREADGROUP GROUP packers ada STREAMS orders >',
  ],
  'xinfo|consumers': [...TAKEN, 'XINFO CONSUMERS orders packers'],
  'xinfo|groups': [...TAKEN, 'XINFO GROUPS orders'],
  'xinfo|stream': [...ORDERS, 'XINFO STREAM orders'],
  xlen: [...ORDERS, 'XLEN orders'],
  xpending: [...TAKEN, 'XPENDING orders packers - + 10'],
  xrange: [...ORDERS, 'XRANGE orders (1-0 +'],
  xread: [ORDERS[0], 'XREAD BLOCK 0 STREAMS orders $', `2> ${ORDERS[1]}`],
  xreadgroup: [...TAKEN, 'XREADGROUP GROUP packers bob STREAMS orders >'],
  xrevrange: [...ORDERS, 'XREVRANGE orders + - COUNT 1'],
  xsetid: [...ORDERS, 'XSETID orders 50-0', 'XADD orders 50-* item salt'],
  xtrim: [...ORDERS, 'XTRIM orders MAXLEN 1', 'XRANGE orders - +'],
};
