BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE browser_seats (
	table_id TEXT NOT NULL, 
	browser TEXT NOT NULL, 
	token_hash TEXT NOT NULL, 
	sealed BLOB NOT NULL, 
	taken DOUBLE NOT NULL, 
	PRIMARY KEY (table_id, browser), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "browser_seats" VALUES('15be57d2756c','2cd99ef2038a1be01708d883e35186152b842c3ec19b43a9ccee05eedd45b52a','5b7f62710b5902f7b8135bb2ee1f5b04cefe10482f0e5083ca6f49e02d0caa2f',X'67414141414142724D38685974555F484F6A63332D54555372645A77734E743153772D3573795A533858316A4157536B4B7458676A6F3035313934624338485A482D353162766B45634D7268685974663955507243364D4C385F316F7A4D69763851756B436E7177724D64416D674B493366756E6E4C6A4C65786961582D6B7571546D327256704F37616F75',1.79855425983602833749e+09);
CREATE TABLE entries (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (table_id, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('15be57d2756c',0,'{"seq":0,"kind":"opening","events":[["opened/1",{"title":"","options":{"scars":false,"stress":false,"scene-recovery":"doomed","trait-bonus":"step","doomed-fallback":false,"damage":"fixed","damage-bonus":0,"follow-up":false,"second-condition":true,"npc-stress":false,"split-stress":false,"stress-recovery":"full","real-dice":false,"hints":false,"auto-gm":false,"foe-sheets":"veiled","spectators-pause":true,"remind-after":0}}],["added/1",{"sheet":{"id":0,"name":"Ruth","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"skills":[],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":1,"name":"Sam","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"skills":[],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":2,"name":"Owl","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":true,"picture":"","veiled":false,"skills":[],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":3,"name":"Fox","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"skills":[],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["pool-changed/1",{"to":20,"mustering":false}]]}');
INSERT INTO "entries" VALUES('15be57d2756c',1,'{"seq":1,"kind":"move","who":-1,"speaker":"GM","line":"GM: episode","events":[["episode-began/1",{"title":"Dusk"}]],"story":[{"text":"Dusk","heading":true,"episode":1}]}');
INSERT INTO "entries" VALUES('15be57d2756c',2,'{"seq":2,"kind":"move","who":-1,"speaker":"GM","line":"GM: hide Fox","events":[["hidden/1",{"who":3}]],"story":[{"text":"Fox is hidden from the players."}],"seen":{}}');
INSERT INTO "entries" VALUES('15be57d2756c',3,'{"seq":3,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: whisper GM","narration":"Psst","events":[["whispered/1",{"by":0,"to":[-1]}]],"story":[{"text":"Ruth whispers to the GM:"}],"audience":[0],"seen":{"line":"Ruth: whisper GM","story":[{"text":"Ruth whispers to the GM:","audience":[0]}]}}');
INSERT INTO "entries" VALUES('15be57d2756c',4,'{"seq":4,"kind":"move","who":1,"speaker":"Sam","line":"Sam: throw 2d6+1","dice":[6,5],"events":[["thrown/1",{"by":1,"throw":{"faces":[6,5],"sides":6,"modifier":1,"audience":null}}]],"story":[{"text":"Sam throws 2d6+1, for 12:","dice":[6,5]}]}');
INSERT INTO "entries" VALUES('15be57d2756c',5,'{"seq":5,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: throw d20 privately","dice":[9],"events":[["thrown/1",{"by":0,"throw":{"faces":[9],"sides":20,"modifier":0,"audience":[0]}}]],"story":[{"text":"Ruth throws d20 privately, for 9:","dice":[9],"sides":20}],"audience":[0],"seen":{"line":"Ruth: throw d20 privately","story":[{"text":"Ruth throws d20 privately, for 9:","dice":[9],"sides":20,"audience":[0]}]}}');
INSERT INTO "entries" VALUES('15be57d2756c',6,'{"seq":6,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: note Clue privately","events":[["page-written/1",{"page":{"author":0,"title":"Clue","text":"A key","private":true,"picture":""},"replacing":"","shared_by":null}]],"story":[{"text":"Ruth writes the private page “Clue”."}],"audience":[0],"seen":{"line":"Ruth: note Clue privately","story":[{"text":"Ruth writes the private page “Clue”.","audience":[0]}]}}');
INSERT INTO "entries" VALUES('15be57d2756c',7,'{"seq":7,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: share Clue","events":[["page-written/1",{"page":{"author":0,"title":"Clue","text":"A key","private":false,"picture":""},"replacing":"Clue","shared_by":0}]],"story":[{"text":"Ruth shows everyone the page “Clue”."}]}');
INSERT INTO "entries" VALUES('15be57d2756c',8,'{"seq":8,"kind":"move","who":-1,"speaker":"GM","line":"GM: note Old","events":[["page-written/1",{"page":{"author":-1,"title":"Old","text":"x","private":false,"picture":""},"replacing":"","shared_by":null}]],"story":[{"text":"The GM writes the page “Old”."}]}');
INSERT INTO "entries" VALUES('15be57d2756c',9,'{"seq":9,"kind":"move","who":-1,"speaker":"GM","line":"GM: discard Old","events":[["page-discarded/1",{"by":-1,"page":{"author":-1,"title":"Old","text":"","private":false,"picture":""}}]],"story":[{"text":"The GM discards the page “Old”."}]}');
INSERT INTO "entries" VALUES('15be57d2756c',10,'{"seq":10,"kind":"move","who":-1,"speaker":"GM","line":"GM: prepare Spare","events":[["scene-prepared/1",{"scene":{"title":"Spare","text":"Unused","script":[],"picture":"","played":false},"replacing":""}]],"story":[{"text":"The GM prepares the scene “Spare”."}],"audience":[]}');
INSERT INTO "entries" VALUES('15be57d2756c',11,'{"seq":11,"kind":"move","who":-1,"speaker":"GM","line":"GM: scrap Spare","events":[["scene-scrapped/1",{"title":"Spare"}]],"story":[{"text":"The GM scraps the scene “Spare”."}],"audience":[]}');
INSERT INTO "entries" VALUES('15be57d2756c',12,'{"seq":12,"kind":"move","who":-1,"speaker":"GM","line":"GM: prepare Barn {\"script\": [\"GM: say -- Wings.\", \"GM: threat Owl\"]}","events":[["scene-prepared/1",{"scene":{"title":"Barn","text":"It is dark.","script":["GM: say -- Wings.","GM: threat Owl"],"picture":"","played":false},"replacing":""}]],"story":[{"text":"The GM prepares the scene “Barn”."}],"audience":[]}');
INSERT INTO "entries" VALUES('15be57d2756c',13,'{"seq":13,"kind":"move","who":-1,"speaker":"GM","line":"GM: run Barn","narration":"It is dark.","events":[["scene-run/1",{"title":"Barn","picture":""}],["narrated/1",{"by":-1,"text":"Wings.","heard_by":null}],["revealed/1",{"who":2,"name":"Owl"}],["obstacle-entered/1",{"obstacle":{"name":"Owl","foe":2},"exile":null}]],"story":[{"text":"The GM sets the scene “Barn”."},{"text":"“Wings.”"},{"text":"Owl appears."},{"text":"Enter Owl, for 1 Threat. A conflict begins."}],"seen":{"line":"GM: run","story":[{"text":"The GM sets the scene."},{"text":"“Wings.”"},{"text":"Owl appears."},{"text":"Enter Owl, for 1 Threat. A conflict begins."}]}}');
INSERT INTO "entries" VALUES('15be57d2756c',14,'{"seq":14,"kind":"move","who":-1,"speaker":"GM","line":"GM: picture Ruth as 4a06f79335d6ef68d154a3c1fffa8bdb","events":[["pictured/1",{"by":-1,"subject":{"kind":"character","owner":0,"title":""},"picture":"4a06f79335d6ef68d154a3c1fffa8bdb"}]],"story":[{"text":"The GM sets the picture of Ruth."}]}');
CREATE TABLE keys (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE outbox (
	table_id TEXT NOT NULL, 
	receiver TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	due DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, piece INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (table_id, receiver, reason, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES('15be57d2756c','0a1b2c3d4e5f','story',14,4102444800.0,1,1);
CREATE TABLE pictures (
	table_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "pictures" VALUES('15be57d2756c','4a06f79335d6ef68d154a3c1fffa8bdb',X'5249464652000000574542505650382046000000B003009D012A400020003E6D369748A4232221240800800D896700CF92807E0000208D2461A000FEF0B037FFE4172C2EB91AFFFC80FF901FF203FFE3DF109937E7CF00000000');
CREATE TABLE presence (
	process TEXT NOT NULL, 
	seats JSON NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (process)
);
INSERT INTO "presence" VALUES('5c1f09ab3d7e2210','{"15be57d2756c": ["d5c95b3239c4"]}',1.79856590031295323368e+09);
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	characters JSON NOT NULL, 
	token_hash TEXT NOT NULL, receivers JSON, account TEXT, name TEXT, spare_hash TEXT, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('15be57d2756c','c807078f7c03','gm','[]','5b7f62710b5902f7b8135bb2ee1f5b04cefe10482f0e5083ca6f49e02d0caa2f','[["0a1b2c3d4e5f", "story", "https://chat.example/story", "http://localhost", [], "The service has a fault of its own (503). Fracas is trying again."], ["1a1b2c3d4e5f", "webhook", "", "http://localhost", [], "That address no longer works (404)."]]',NULL,'Zoë',NULL);
INSERT INTO "seats" VALUES('15be57d2756c','d5c95b3239c4','player','[0]','e12be2e8dfc8cc445ad518f15a04a744fe1dd52ad4b8f05d6caaec54ea20d3bc','[]','1300000000000000003','Ann',NULL);
INSERT INTO "seats" VALUES('15be57d2756c','6f411188fb2d','player','[1]','3170f1a5bb74689bca467ad1d387f1ee74a005393065a81f2dd48d02373e1134','[]',NULL,NULL,NULL);
INSERT INTO "seats" VALUES('15be57d2756c','5d11ba6466fe','guest','[]','c53269b36ae1ba637c02963c11d9fe137d4aa7036a065dec316df1d97729e23d','[]',NULL,NULL,NULL);
INSERT INTO "seats" VALUES('15be57d2756c','14570c52c61f','spectator','[]','4a9170cfd73826604624dcbc69b2c05f9271c4f4aa76f9f3da302dff5810bf3c','[]',NULL,NULL,NULL);
CREATE TABLE secrets (
	table_id TEXT NOT NULL, 
	character INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (table_id, character), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "secrets" VALUES('15be57d2756c',0,'XYZZY');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	title TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('15be57d2756c','turbopulp','TurboPulp',1798269308);
CREATE TABLE ties (
	table_id TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	told INTEGER NOT NULL, 
	call TEXT NOT NULL, 
	seal TEXT NOT NULL, 
	asked JSON NOT NULL, fault TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	UNIQUE (channel)
);
INSERT INTO "ties" VALUES('15be57d2756c','1300000000000000001',14,'1300000000000000002','5f0c1d2e3a4b','["9a8b7c6d5e4f"]','The bot cannot post in the table’s channel.');
CREATE INDEX ix_outbox_due ON outbox (due);
CREATE INDEX ix_browser_seats_browser ON browser_seats (browser);
COMMIT;
