import { declareGroup } from '../declaration';

export const GEO_COMMANDS = declareGroup('geo', {
  geoadd: {
    arity: -5,
    since: '3.2.0',
    flags: ['write', 'denyoom'],
    grammar: 'key [NX | XX] [CH] (longitude:float latitude:float member)...',
    keys: '1 RW update',
  },
  geodist: {
    arity: -4,
    since: '3.2.0',
    flags: ['readonly'],
    grammar: 'key member1 member2 [M | KM | FT | MI]',
    keys: '1 RO access',
  },
  geohash: {
    arity: -2,
    since: '3.2.0',
    flags: ['readonly'],
    grammar: 'key [member]...',
    keys: '1 RO access',
  },
  geopos: { arity: -2, since: '3.2.0', flags: ['readonly'], grammar: 'key [member]...', keys: '1 RO access' },
  georadius: {
    arity: -6,
    since: '3.2.0',
    flags: ['write', 'denyoom'],
    grammar:
      'key longitude:float latitude:float radius:float (M | KM | FT | MI) [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count:int [ANY]] [ASC | DESC] [STORE key] [STOREDIST key]',
    keys: '1 RO access; STORE@6 OW update; STOREDIST@6 OW update',
    deprecated: { since: '6.2.0', use: 'GEOSEARCH ... BYRADIUS' },
  },
  georadius_ro: {
    arity: -6,
    since: '3.2.10',
    flags: ['readonly'],
    grammar:
      'key longitude:float latitude:float radius:float (M | KM | FT | MI) [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count:int [ANY]] [ASC | DESC]',
    keys: '1 RO access',
    deprecated: { since: '6.2.0', use: 'GEOSEARCH ... BYRADIUS' },
  },
  georadiusbymember: {
    arity: -5,
    since: '3.2.0',
    flags: ['write', 'denyoom'],
    grammar:
      'key member radius:float (M | KM | FT | MI) [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count:int [ANY]] [ASC | DESC] [STORE key] [STOREDIST key]',
    keys: '1 RO access; STORE@5 OW update; STOREDIST@5 OW update',
    deprecated: { since: '6.2.0', use: 'GEOSEARCH ... FROMMEMBER BYRADIUS' },
  },
  georadiusbymember_ro: {
    arity: -5,
    since: '3.2.10',
    flags: ['readonly'],
    grammar:
      'key member radius:float (M | KM | FT | MI) [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count:int [ANY]] [ASC | DESC]',
    keys: '1 RO access',
    deprecated: { since: '6.2.0', use: 'GEOSEARCH ... FROMMEMBER BYRADIUS' },
  },
  geosearch: {
    arity: -7,
    since: '6.2.0',
    flags: ['readonly'],
    grammar:
      'key (FROMMEMBER member | FROMLONLAT longitude:float latitude:float) (BYRADIUS radius:float (M | KM | FT | MI) | BYBOX width:float height:float (M | KM | FT | MI)) [ASC | DESC] [COUNT count:int [ANY]] [WITHCOORD] [WITHDIST] [WITHHASH]',
    keys: '1 RO access',
  },
  geosearchstore: {
    arity: -8,
    since: '6.2.0',
    flags: ['write', 'denyoom'],
    grammar:
      'destination:key source:key (FROMMEMBER member | FROMLONLAT longitude:float latitude:float) (BYRADIUS radius:float (M | KM | FT | MI) | BYBOX width:float height:float (M | KM | FT | MI)) [ASC | DESC] [COUNT count:int [ANY]] [STOREDIST]',
    keys: '1 OW update; 2 RO access',
  },
});
