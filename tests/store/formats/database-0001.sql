BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE entries (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (table_id, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('1155fd6497aa',0,'{"seq":0,"kind":"opening","events":[["opened/1",{"title":"Town","options":{"max-challenge-dice":2,"pain":"settle","opening-traits":2,"advantage-dice":2,"spoils":"one","npc-at-zero":"dies","question-dice":4,"question-pain":"kept","question-cool-loss":"stays","real-dice":false,"hints":false,"auto-gm":false}}],["added/1",{"sheet":{"id":0,"name":"Ruth","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Stubborn",3],["Back Roads",2]],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":1,"name":"Doc","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Steady Hands",2]],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":2,"name":"June","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Quick",2]],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":3,"name":"Tall Man","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Patient",3]],"winded":false,"recovering":[],"questioned":[]}}]]}');
INSERT INTO "entries" VALUES('1155fd6497aa',1,'{"seq":1,"kind":"move","who":-1,"speaker":"GM","line":"GM: conflict blood Tall Man vs Ruth","events":[["conflict-opened/1",{"kind":"blood","sides":[[3],[0]],"stakes":""}]],"story":[["A Blood conflict: Tall Man against Ruth.",[],6,false]]}');
INSERT INTO "entries" VALUES('1155fd6497aa',2,'{"seq":2,"kind":"move","who":3,"speaker":"Tall Man","line":"Tall Man: bring Patient","dice":[6,5,2],"typed":true,"events":[["brought/1",{"who":3,"traits":["Patient"],"dice":[6,5,2]}]],"story":[["Tall Man brings Patient:",[6,5,2],6,false]]}');
INSERT INTO "entries" VALUES('1155fd6497aa',3,'{"seq":3,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: bring Stubborn","dice":[4,2,1],"typed":true,"events":[["brought/1",{"who":0,"traits":["Stubborn"],"dice":[4,2,1]}],["turn-began/1",{"who":3}]],"story":[["Ruth brings Stubborn:",[4,2,1],6,false]]}');
INSERT INTO "entries" VALUES('1155fd6497aa',4,'{"seq":4,"kind":"move","who":3,"speaker":"Tall Man","line":"Tall Man: challenge Ruth with 5","events":[["challenged/1",{"who":3,"target":0,"dice":[5],"move":4}]],"story":[["Tall Man Challenges Ruth with",[5],6,false]]}');
INSERT INTO "entries" VALUES('1155fd6497aa',5,'{"seq":5,"kind":"pause","at":1798196390,"story":[["Someone has paused the game.",[],6,false]]}');
INSERT INTO "entries" VALUES('1155fd6497aa',6,'{"seq":6,"kind":"resume","at":1798196390,"story":[["The game goes on.",[],6,false]]}');
INSERT INTO "entries" VALUES('1155fd6497aa',7,'{"seq":7,"kind":"seats","at":1798196390,"story":[["The GM renews the invitation and the spectators’ link.",[],6,false]]}');
INSERT INTO "entries" VALUES('1155fd6497aa',8,'{"seq":8,"kind":"move","at":1798196391,"seat":"GM","request":"4bc79636e846924abd","who":-1,"speaker":"GM","line":"GM: say","narration":"Zoë 李 🎲"}');
INSERT INTO "entries" VALUES('1930479e1475',0,'{"seq":0,"kind":"opening","events":[["opened/1",{"title":"Pulp","options":{"scars":true,"stress":true,"scene-recovery":"doomed","trait-bonus":"step","doomed-fallback":false,"damage":"fixed","damage-bonus":0,"follow-up":false,"second-condition":true,"npc-stress":false,"split-stress":false,"stress-recovery":"full","real-dice":false,"hints":false,"auto-gm":false}}],["added/1",{"sheet":{"id":0,"name":"Mara","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"skills":[["Ferocity",5],["Audacity",3]],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":1,"name":"Ivo","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"skills":[["Audacity",3]],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":["Tinkerer"],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[2,2],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":2,"name":"Baron","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"skills":[],"weapon":"two-handed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":3,"taken":0}}],["pool-changed/1",{"to":20}]]}');
INSERT INTO "entries" VALUES('1930479e1475',1,'{"seq":1,"kind":"move","who":-1,"speaker":"GM","line":"GM: threat Baron","events":[["obstacle-entered/1",{"obstacle":{"name":"Baron","foe":2},"exile":null}]],"story":[["Enter Baron, for 1 Threat. A conflict begins.",[],6,false]]}');
INSERT INTO "entries" VALUES('1930479e1475',2,'{"seq":2,"kind":"move","who":1,"speaker":"Ivo","line":"Ivo: roll Daring","dice":[9,9],"typed":true,"events":[["rolled/1",{"roll":{"who":1,"skill":"Daring","score":3,"dice":[9,9],"outcome":"miss","harmful":true,"against":{"name":"Baron","foe":2},"weapon":null,"risk":null},"parts":[["Poor",3]]}]],"story":[["Ivo rolls Daring against Baron, score 3 (Poor 3). A Miss:",[9,9],10,false]]}');
INSERT INTO "entries" VALUES('1930479e1475',3,'{"seq":3,"kind":"pause","at":1798196391,"story":[["Someone has paused the game.",[],6,false]]}');
INSERT INTO "entries" VALUES('1930479e1475',4,'{"seq":4,"kind":"resume","at":1798196391,"story":[["The game goes on.",[],6,false]]}');
INSERT INTO "entries" VALUES('1930479e1475',5,'{"seq":5,"kind":"seats","at":1798196391,"story":[["The GM renews the invitation and the spectators’ link.",[],6,false]]}');
INSERT INTO "entries" VALUES('1930479e1475',6,'{"seq":6,"kind":"move","at":1798196391,"seat":"GM","request":"163ddc2d45d8cea542","who":-1,"speaker":"GM","line":"GM: say","narration":"Zoë 李 🎲"}');
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	characters JSON NOT NULL, 
	token_hash TEXT NOT NULL, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('1155fd6497aa','503bb4861163','gm','[]','247a9bc471dcfa735c4ffe4ce5830dfd06220e8ea2ea181aadf63c63230c1299');
INSERT INTO "seats" VALUES('1155fd6497aa','9fe91ee47554','player','[0]','3e08d38347c0a5ef896f22d4487acb84e10668dedd4c16a78b9bc37812eff73a');
INSERT INTO "seats" VALUES('1155fd6497aa','250964a899f0','player','[1]','b3ee2354d1c07bcadbf854f967d6da64e400e3ef8a76a829c4370454b4a827eb');
INSERT INTO "seats" VALUES('1155fd6497aa','0e23962b591c','player','[2]','554398f958bf635217304fcf420bae8b751255b95e45ec23cf5ec9937a823b02');
INSERT INTO "seats" VALUES('1155fd6497aa','2c9a6ed228ca','guest','[]','902e87173596d387e2b9c71ad4f978a1b8db19c60088535c7e09cf682dec3a0c');
INSERT INTO "seats" VALUES('1155fd6497aa','7baadc043c0d','spectator','[]','07a07fe1f31b5fe68a2d209c9cd38cf8d0c259a84d09dfe90e257ce9b3f35ffe');
INSERT INTO "seats" VALUES('1930479e1475','0d021ff2d193','gm','[]','16117bb91143c72c8c1cb914c2297346e5f72d576c5e1c643def349fdda94e3b');
INSERT INTO "seats" VALUES('1930479e1475','24e92cf4e121','player','[0]','86b1d6bfee467606cc07c0e99824b386a3db80871b0951e099e1668ae98d8d0e');
INSERT INTO "seats" VALUES('1930479e1475','24daa7d1d9ad','player','[1]','383fe67d3dfd5382698fc56c562a1a2a885842b7e27703f64e20a7e04d720553');
INSERT INTO "seats" VALUES('1930479e1475','ff9f50800911','guest','[]','8adf8a4219b481106f690f5204b56f4adf93e83bde0bda0035ed480db9343a08');
INSERT INTO "seats" VALUES('1930479e1475','a93182ba8362','spectator','[]','1fe0a796560e2ddbe53b263dfaa271f9b652eb20539eb9fc86bc71db2ce085ac');
CREATE TABLE secrets (
	table_id TEXT NOT NULL, 
	character INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (table_id, character), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "secrets" VALUES('1155fd6497aa',3,'XYZZY');
INSERT INTO "secrets" VALUES('1930479e1475',2,'XYZZY');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	title TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('1155fd6497aa','ill-harvest','Town');
INSERT INTO "tables" VALUES('1930479e1475','turbopulp','Pulp');
COMMIT;
