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
INSERT INTO "entries" VALUES('8caade590fea',0,'{"seq":0,"kind":"opening","events":[["opened/1",{"title":"Town","options":{"max-challenge-dice":2,"pain":"settle","opening-traits":2,"advantage-dice":2,"spoils":"one","npc-at-zero":"dies","question-dice":4,"question-pain":"kept","question-cool-loss":"stays","real-dice":false,"hints":false,"auto-gm":false}}],["added/1",{"sheet":{"id":0,"name":"Ruth","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Stubborn",3],["Back Roads",2]],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":1,"name":"Doc","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Steady Hands",2]],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":2,"name":"June","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Quick",2]],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":3,"name":"Tall Man","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Patient",3]],"winded":false,"recovering":[],"questioned":[]}}]]}');
INSERT INTO "entries" VALUES('8caade590fea',1,'{"seq":1,"kind":"move","who":-1,"speaker":"GM","line":"GM: conflict blood Tall Man vs Ruth","events":[["conflict-opened/1",{"kind":"blood","sides":[[3],[0]],"stakes":""}]],"story":[{"text":"A Blood conflict: Tall Man against Ruth."}]}');
INSERT INTO "entries" VALUES('8caade590fea',2,'{"seq":2,"kind":"move","who":3,"speaker":"Tall Man","line":"Tall Man: bring Patient","dice":[6,5,2],"typed":true,"events":[["brought/1",{"who":3,"traits":["Patient"],"dice":[6,5,2]}]],"story":[{"text":"Tall Man brings Patient:","dice":[6,5,2]}]}');
INSERT INTO "entries" VALUES('8caade590fea',3,'{"seq":3,"kind":"move","who":0,"speaker":"Ruth","line":"Ruth: bring Stubborn","dice":[4,2,1],"typed":true,"events":[["brought/1",{"who":0,"traits":["Stubborn"],"dice":[4,2,1]}],["turn-began/1",{"who":3}]],"story":[{"text":"Ruth brings Stubborn:","dice":[4,2,1]}]}');
INSERT INTO "entries" VALUES('8caade590fea',4,'{"seq":4,"kind":"move","who":3,"speaker":"Tall Man","line":"Tall Man: challenge Ruth with 5","events":[["challenged/1",{"who":3,"target":0,"dice":[5],"move":4}]],"story":[{"text":"Tall Man Challenges Ruth with","dice":[5]}]}');
INSERT INTO "entries" VALUES('8caade590fea',5,'{"seq":5,"kind":"pause","at":1798199076,"story":[{"text":"Someone has paused the game."}]}');
INSERT INTO "entries" VALUES('8caade590fea',6,'{"seq":6,"kind":"resume","at":1798199076,"story":[{"text":"The game goes on."}]}');
INSERT INTO "entries" VALUES('8caade590fea',7,'{"seq":7,"kind":"seats","at":1798199076,"story":[{"text":"The GM renews the invitation and the spectators’ link."}]}');
INSERT INTO "entries" VALUES('8caade590fea',8,'{"seq":8,"kind":"move","at":1798199076,"seat":"GM","request":"f44ec8e73a9e8ac443","who":-1,"speaker":"GM","line":"GM: say","narration":"Zoë 李 🎲"}');
INSERT INTO "entries" VALUES('2131273aa320',0,'{"seq":0,"kind":"opening","events":[["opened/1",{"title":"Pulp","options":{"scars":true,"stress":true,"scene-recovery":"doomed","trait-bonus":"step","doomed-fallback":false,"damage":"fixed","damage-bonus":0,"follow-up":false,"second-condition":true,"npc-stress":false,"split-stress":false,"stress-recovery":"full","real-dice":false,"hints":false,"auto-gm":false}}],["added/1",{"sheet":{"id":0,"name":"Mara","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"skills":[["Ferocity",5],["Audacity",3]],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":1,"name":"Ivo","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"skills":[["Audacity",3]],"weapon":"unarmed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":["Tinkerer"],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[2,2],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":1,"taken":0}}],["added/1",{"sheet":{"id":2,"name":"Baron","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"skills":[],"weapon":"two-handed","piercing":0,"armour":0,"vulnerable":0,"stress":0,"traits":[],"conditions":[],"doomed":false,"scars":[],"nonlethal_stress":0,"luck":[0,0],"threat_rating":10,"intervention":"","hostile":[],"sacrifices":[],"repaired":[],"fresh_losses":[],"used_traits":[],"fitting":null,"exile_threat":0,"elsewhere":false,"out":false,"follow_up":false,"to_mark":0,"offered":null,"to_clear":0,"stress_limit":null,"withstands":3,"taken":0}}],["pool-changed/1",{"to":20,"mustering":false}]]}');
INSERT INTO "entries" VALUES('2131273aa320',1,'{"seq":1,"kind":"move","who":-1,"speaker":"GM","line":"GM: threat Baron","events":[["obstacle-entered/1",{"obstacle":{"name":"Baron","foe":2},"exile":null}]],"story":[{"text":"Enter Baron, for 1 Threat. A conflict begins."}]}');
INSERT INTO "entries" VALUES('2131273aa320',2,'{"seq":2,"kind":"move","who":1,"speaker":"Ivo","line":"Ivo: roll Daring","dice":[9,9],"typed":true,"events":[["rolled/1",{"roll":{"who":1,"skill":"Daring","score":3,"dice":[9,9],"outcome":"miss","harmful":true,"against":{"name":"Baron","foe":2},"weapon":null,"risk":null},"parts":[["Poor",3]]}]],"story":[{"text":"Ivo rolls Daring against Baron, score 3 (Poor 3). A Miss:","dice":[9,9],"sides":10}]}');
INSERT INTO "entries" VALUES('2131273aa320',3,'{"seq":3,"kind":"pause","at":1798199076,"story":[{"text":"Someone has paused the game."}]}');
INSERT INTO "entries" VALUES('2131273aa320',4,'{"seq":4,"kind":"resume","at":1798199076,"story":[{"text":"The game goes on."}]}');
INSERT INTO "entries" VALUES('2131273aa320',5,'{"seq":5,"kind":"seats","at":1798199076,"story":[{"text":"The GM renews the invitation and the spectators’ link."}]}');
INSERT INTO "entries" VALUES('2131273aa320',6,'{"seq":6,"kind":"move","at":1798199076,"seat":"GM","request":"958a7c37459053469f","who":-1,"speaker":"GM","line":"GM: say","narration":"Zoë 李 🎲"}');
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	characters JSON NOT NULL, 
	token_hash TEXT NOT NULL, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('8caade590fea','8befb077784a','gm','[]','5bbd2965d8010c283922f7de0bcf7525df7da73baea8817b759d0adf24d3c690');
INSERT INTO "seats" VALUES('8caade590fea','80b6dbc095ee','player','[0]','097ac7f45fb8655f70cd7800f5d0c8ee3fd1c7f5c9ca1ddb4f19012721d34c42');
INSERT INTO "seats" VALUES('8caade590fea','93af60d57d92','player','[1]','60de2a1c659a22601661d1171b264bd1c2cce2fd6fa3bafedf4db6d1deb3505f');
INSERT INTO "seats" VALUES('8caade590fea','fd17cf7eaf83','player','[2]','c3caa0f66a6017a4bb0f4ae02170767856851f3ad87ebaa3708643f1dfd2cb30');
INSERT INTO "seats" VALUES('8caade590fea','b294c26bb7e2','guest','[]','64b49aa01a2ea462b11aa68cbe5f987c7868bf7c2865bf690588070dfe8a91b2');
INSERT INTO "seats" VALUES('8caade590fea','d7a2be593a58','spectator','[]','51c8cc611048e97da4d765d898a21d3c3d0f8e9b4fe8236c5f6f260876c9a616');
INSERT INTO "seats" VALUES('2131273aa320','de5284ba3c5a','gm','[]','999a4c1b75eb4b5c0a9d50ad27f40d1c712b4a74296e79a121cd5f337b118828');
INSERT INTO "seats" VALUES('2131273aa320','a7249a673f57','player','[0]','b0aa1fba84651c8d3d81b36341d1bbf8955537c4b9ae90e36815a492a67899af');
INSERT INTO "seats" VALUES('2131273aa320','c6396b4daffe','player','[1]','8f3deefa8209322c280d95905617b9c353b2cb6d3afb1bdd2c0b8fd8afbedbfa');
INSERT INTO "seats" VALUES('2131273aa320','bbd976d02a50','guest','[]','e13b3c82d166dac73e1901e275363eddfa399137f3c35ce5db329b9c89f0a42c');
INSERT INTO "seats" VALUES('2131273aa320','f7d72aa20c07','spectator','[]','986bdf6e1756fa9f4d8c5b51ae2a927d3c17c2aa7cf567fcc0c6e56a3088f9c7');
CREATE TABLE secrets (
	table_id TEXT NOT NULL, 
	character INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (table_id, character), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "secrets" VALUES('8caade590fea',3,'XYZZY');
INSERT INTO "secrets" VALUES('2131273aa320',2,'XYZZY');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	title TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('8caade590fea','ill-harvest','Town',1798199076);
INSERT INTO "tables" VALUES('2131273aa320','turbopulp','Pulp',1798199076);
COMMIT;
