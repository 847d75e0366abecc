BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE entries (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (table_id, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('0028173ce2ad',0,'{"seq":0,"kind":"opening","events":[["opened/1",{"title":"","options":{"scars":false,"stress":false,"scene-recovery":"doomed","trait-bonus":"step","doomed-fallback":false,"damage":"fixed","damage-bonus":0,"follow-up":false,"second-condition":true,"npc-stress":false,"split-stress":false,"stress-recovery":"full","real-dice":false,"hints":false,"auto-gm":false,"foe-sheets":"veiled","spectators-pause":true}}],["added/1",{"sheet":{"id":0,"name":"Ruth","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"skills":[],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":1,"name":"Sam","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"skills":[],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":2,"name":"Owl","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":true,"picture":"","veiled":false,"skills":[],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":3,"name":"Fox","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"hidden":false,"picture":"","veiled":false,"skills":[],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["pool-changed/1",{"to":20,"mustering":false}]]}');
INSERT INTO "entries" VALUES('0028173ce2ad',1,'{"seq":1,"kind":"move","who":-1,"speaker":"GM","line":"GM: episode","events":[["episode-began/1",{"title":"Dusk"}]],"story":[{"text":"Dusk","heading":true,"episode":1}]}');
INSERT INTO "entries" VALUES('0028173ce2ad',2,'{"seq":2,"kind":"move","who":-1,"speaker":"GM","line":"GM: hide Fox","events":[["hidden/1",{"who":3}]],"story":[{"text":"Fox is hidden from the players."}],"seen":{}}');
INSERT INTO "entries" VALUES('0028173ce2ad',3,'{"seq":3,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: whisper GM","narration":"Psst","events":[["whispered/1",{"by":0,"to":[-1]}]],"story":[{"text":"Ruth whispers to the GM:"}],"audience":[0],"seen":{"line":"Ruth: whisper GM","story":[{"text":"Ruth whispers to the GM:","audience":[0]}]}}');
INSERT INTO "entries" VALUES('0028173ce2ad',4,'{"seq":4,"kind":"move","who":1,"speaker":"Sam","line":"Sam: throw 2d6+1","dice":[6,5],"events":[["thrown/1",{"by":1,"throw":{"faces":[6,5],"sides":6,"modifier":1,"audience":null}}]],"story":[{"text":"Sam throws 2d6+1, for 12:","dice":[6,5]}]}');
INSERT INTO "entries" VALUES('0028173ce2ad',5,'{"seq":5,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: throw d20 privately","dice":[9],"events":[["thrown/1",{"by":0,"throw":{"faces":[9],"sides":20,"modifier":0,"audience":[0]}}]],"story":[{"text":"Ruth throws d20 privately, for 9:","dice":[9],"sides":20}],"audience":[0],"seen":{"line":"Ruth: throw d20 privately","story":[{"text":"Ruth throws d20 privately, for 9:","dice":[9],"sides":20,"audience":[0]}]}}');
INSERT INTO "entries" VALUES('0028173ce2ad',6,'{"seq":6,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: note Clue privately","events":[["page-written/1",{"page":{"author":0,"title":"Clue","text":"A key","private":true,"picture":""},"replacing":"","shared_by":null}]],"story":[{"text":"Ruth writes the private page “Clue”."}],"audience":[0],"seen":{"line":"Ruth: note Clue privately","story":[{"text":"Ruth writes the private page “Clue”.","audience":[0]}]}}');
INSERT INTO "entries" VALUES('0028173ce2ad',7,'{"seq":7,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: share Clue","events":[["page-written/1",{"page":{"author":0,"title":"Clue","text":"A key","private":false,"picture":""},"replacing":"Clue","shared_by":0}]],"story":[{"text":"Ruth shows everyone the page “Clue”."}]}');
INSERT INTO "entries" VALUES('0028173ce2ad',8,'{"seq":8,"kind":"move","who":-1,"speaker":"GM","line":"GM: note Old","events":[["page-written/1",{"page":{"author":-1,"title":"Old","text":"x","private":false,"picture":""},"replacing":"","shared_by":null}]],"story":[{"text":"The GM writes the page “Old”."}]}');
INSERT INTO "entries" VALUES('0028173ce2ad',9,'{"seq":9,"kind":"move","who":-1,"speaker":"GM","line":"GM: discard Old","events":[["page-discarded/1",{"by":-1,"page":{"author":-1,"title":"Old","text":"","private":false,"picture":""}}]],"story":[{"text":"The GM discards the page “Old”."}]}');
INSERT INTO "entries" VALUES('0028173ce2ad',10,'{"seq":10,"kind":"move","who":-1,"speaker":"GM","line":"GM: prepare Spare","events":[["scene-prepared/1",{"scene":{"title":"Spare","text":"Unused","script":[],"picture":"","played":false},"replacing":""}]],"story":[{"text":"The GM prepares the scene “Spare”."}],"audience":[]}');
INSERT INTO "entries" VALUES('0028173ce2ad',11,'{"seq":11,"kind":"move","who":-1,"speaker":"GM","line":"GM: scrap Spare","events":[["scene-scrapped/1",{"title":"Spare"}]],"story":[{"text":"The GM scraps the scene “Spare”."}],"audience":[]}');
INSERT INTO "entries" VALUES('0028173ce2ad',12,'{"seq":12,"kind":"move","who":-1,"speaker":"GM","line":"GM: prepare Barn {\"script\": [\"GM: say -- Wings.\", \"GM: threat Owl\"]}","events":[["scene-prepared/1",{"scene":{"title":"Barn","text":"It is dark.","script":["GM: say -- Wings.","GM: threat Owl"],"picture":"","played":false},"replacing":""}]],"story":[{"text":"The GM prepares the scene “Barn”."}],"audience":[]}');
INSERT INTO "entries" VALUES('0028173ce2ad',13,'{"seq":13,"kind":"move","who":-1,"speaker":"GM","line":"GM: run Barn","narration":"It is dark.","events":[["scene-run/1",{"title":"Barn","picture":""}],["narrated/1",{"by":-1,"text":"Wings.","heard_by":null}],["revealed/1",{"who":2,"name":"Owl"}],["obstacle-entered/1",{"obstacle":{"name":"Owl","foe":2},"exile":null}]],"story":[{"text":"The GM sets the scene “Barn”."},{"text":"“Wings.”"},{"text":"Owl appears."},{"text":"Enter Owl, for 1 Threat. A conflict begins."}],"seen":{"line":"GM: run","story":[{"text":"The GM sets the scene."},{"text":"“Wings.”"},{"text":"Owl appears."},{"text":"Enter Owl, for 1 Threat. A conflict begins."}]}}');
INSERT INTO "entries" VALUES('0028173ce2ad',14,'{"seq":14,"kind":"move","who":-1,"speaker":"GM","line":"GM: picture Ruth as 4a06f79335d6ef68d154a3c1fffa8bdb","events":[["pictured/1",{"by":-1,"subject":{"kind":"character","owner":0,"title":""},"picture":"4a06f79335d6ef68d154a3c1fffa8bdb"}]],"story":[{"text":"The GM sets the picture of Ruth."}]}');
CREATE TABLE pictures (
	table_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "pictures" VALUES('0028173ce2ad','4a06f79335d6ef68d154a3c1fffa8bdb',X'5249464652000000574542505650382046000000B003009D012A400020003E6D369748A4232221240800800D896700CF92807E0000208D2461A000FEF0B037FFE4172C2EB91AFFFC80FF901FF203FFE3DF109937E7CF00000000');
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	characters JSON NOT NULL, 
	token_hash TEXT NOT NULL, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('0028173ce2ad','41997a3ff780','gm','[]','d881a5377c3d2edb5794038ec6d9548084b61631a0a0661b1beebd7184095027');
INSERT INTO "seats" VALUES('0028173ce2ad','3a5b2e51d709','player','[0]','16a089c028ae5bad1d891b6e904e5de8dbde30409bc6d8e95f3f6d97fa8448ab');
INSERT INTO "seats" VALUES('0028173ce2ad','5da21502e579','player','[1]','01d37f66128e5c3e5e890f7ec691d1fbe0ce70d336bb2e2181e51380b17162b6');
INSERT INTO "seats" VALUES('0028173ce2ad','abcee1663f9c','guest','[]','9eba15d4cfda8839d61317ae2778d2191251ef4bdb1b604cb9eee971df756c45');
INSERT INTO "seats" VALUES('0028173ce2ad','22453be75121','spectator','[]','a63458514dd4064bad3221d1b783604645c3e778c43abab9b84915fcc204bf84');
CREATE TABLE secrets (
	table_id TEXT NOT NULL, 
	character INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (table_id, character), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "secrets" VALUES('0028173ce2ad',0,'XYZZY');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	title TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('0028173ce2ad','turbopulp','TurboPulp',1798268602);
COMMIT;
