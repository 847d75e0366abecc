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
INSERT INTO "entries" VALUES('fbbd2a6480b5',0,'{"seq":0,"kind":"opening","events":[["opened/1",{"title":"","options":{"max-challenge-dice":2,"pain":"settle","opening-traits":2,"advantage-dice":2,"spoils":"one","npc-at-zero":"dies","question-dice":4,"question-pain":"kept","question-cool-loss":"stays","real-dice":false,"hints":false,"auto-gm":false}}],["added/1",{"sheet":{"id":0,"name":"Ruth","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Stubborn",3]],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":1,"name":"Sam","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[],"winded":false,"recovering":[],"questioned":[]}}],["added/1",{"sheet":{"id":2,"name":"Owl","npc":true,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[["Old",3]],"winded":false,"recovering":[],"questioned":[]}}]]}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',1,'{"seq":1,"kind":"move","at":1798542859,"seat":"GM","who":-1,"speaker":"GM","line":"GM: conflict cool Ruth vs Owl","narration":"Who blinks?","events":[["conflict-opened/1",{"kind":"cool","sides":[[0],[2]],"stakes":"Who blinks?"}]],"story":[{"text":"A Cool conflict: Ruth against Owl."}]}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',2,'{"seq":2,"kind":"move","at":1798542859,"seat":"Ruth","who":0,"speaker":"Ruth","line":"Ruth: say","narration":"Not me."}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',3,'{"seq":3,"kind":"undo","at":1798542859,"seat":"Ruth","who":0,"speaker":"Ruth","line":"Ruth: undo","story":[{"text":"Ruth takes back 1 move."},{"text":"Undone, move 2: Ruth: say"}],"retracts":1}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',4,'{"seq":4,"kind":"move","at":1798542859,"seat":"Ruth","who":0,"speaker":"Ruth","line":"Ruth: bring Stubborn","dice":[5,1,3],"events":[["brought/1",{"who":0,"traits":["Stubborn"],"dice":[5,1,3]}]],"story":[{"text":"Ruth brings Stubborn:","dice":[5,3,1]}]}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',5,'{"seq":5,"kind":"move","at":1798542859,"seat":"GM","who":2,"speaker":"Owl","line":"Owl: bring Old","dice":[6,2,4],"events":[["brought/1",{"who":2,"traits":["Old"],"dice":[6,2,4]}],["turn-began/1",{"who":0}]],"story":[{"text":"Owl brings Old:","dice":[6,4,2]}]}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',6,'{"seq":6,"kind":"undo","at":1798542859,"seat":"GM","who":-1,"speaker":"GM","line":"GM: undo","story":[{"text":"The GM takes back 1 move."},{"text":"Undone, move 5: Owl: bring Old rolled 6 2 4"}],"retracts":1}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',7,'{"seq":7,"kind":"move","at":1798542859,"seat":"GM","who":2,"speaker":"Owl","line":"Owl: bring Old","dice":[2,6,2],"events":[["brought/1",{"who":2,"traits":["Old"],"dice":[2,6,2]}],["turn-began/1",{"who":0}]],"story":[{"text":"Owl brings Old:","dice":[6,2,2]}]}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',8,'{"seq":8,"kind":"move","at":1798542859,"seat":"Sam","who":1,"speaker":"Sam","line":"Sam: say","narration":"Go on!"}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',9,'{"seq":9,"kind":"move","at":1798542859,"seat":"GM","who":-1,"speaker":"GM","line":"GM: set Sam notes Tired","events":[["overruled/1",{"sheet":{"id":1,"name":"Sam","npc":false,"notes":"Tired","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[],"winded":false,"recovering":[],"questioned":[]},"key":"notes","value":"Tired"}]],"story":[{"text":"The GM sets Sam’s notes to: Tired"}]}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',10,'{"seq":10,"kind":"undo","at":1798542859,"seat":"GM","who":-1,"speaker":"GM","line":"GM: undo 3","story":[{"text":"The GM takes back 3 moves."},{"text":"Undone, move 7: Owl: bring Old rolled 2 6 2"},{"text":"Undone, move 8: Sam: say"},{"text":"Undone, move 9: GM: set Sam notes Tired"}],"retracts":3}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',11,'{"seq":11,"kind":"move","at":1798542859,"seat":"GM","who":-1,"speaker":"GM","line":"GM: add Eli","events":[["added/1",{"sheet":{"id":3,"name":"Eli","npc":false,"notes":"","bot":"none","dead":false,"retired":false,"extra":false,"cool":3,"breath":3,"blood":3,"full_cool":3,"full_breath":3,"full_blood":3,"pain":0,"traits":[],"winded":false,"recovering":[],"questioned":[]}}]],"story":[{"text":"Eli joins the story."}]}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',12,'{"seq":12,"kind":"undo","at":1798542859,"seat":"GM","who":-1,"speaker":"GM","line":"GM: undo","story":[{"text":"The GM takes back 1 move."},{"text":"Undone, move 11: GM: add Eli"}],"retracts":1}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',13,'{"seq":13,"kind":"move","at":1798542859,"seat":"GM","who":2,"speaker":"Owl","line":"Owl: bring Old","dice":[5,4,3],"events":[["brought/1",{"who":2,"traits":["Old"],"dice":[5,4,3]}],["turn-began/1",{"who":0}]],"story":[{"text":"Owl brings Old:","dice":[5,4,3]}]}');
INSERT INTO "entries" VALUES('fbbd2a6480b5',14,'{"seq":14,"kind":"move","at":1798542859,"seat":"GM","who":-1,"speaker":"GM","line":"GM: end","events":[["conflict-ended/1",{"winners":[]}]],"story":[{"text":"The conflict ends in a draw."}]}');
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	characters JSON NOT NULL, 
	token_hash TEXT NOT NULL, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('fbbd2a6480b5','efc4a5a8b327','gm','[]','34008634ebfdda3be6f90fb8ad8deba72dcd564e9db0c400a9d07f3abcb53083');
INSERT INTO "seats" VALUES('fbbd2a6480b5','2222027906f3','player','[0]','5c3ddbd7d72bed4a50f45ff43e15859dea1ae329edb5533a2d193277ab131223');
INSERT INTO "seats" VALUES('fbbd2a6480b5','c86b7f9690c7','player','[1]','3dd377d4a64da14844191481746955205f71931362047274786d9884247e9e64');
INSERT INTO "seats" VALUES('fbbd2a6480b5','19f762315adb','guest','[]','d9420e0092490eb7b9a07624b2f265b496db96b334fc2ff0fc449417ec0364cf');
INSERT INTO "seats" VALUES('fbbd2a6480b5','39f545cf9451','spectator','[]','8ef99baa355bbfde335e92ec4d3009182c1480ffb33f5dd7e5a1da5f8de2babb');
CREATE TABLE secrets (
	table_id TEXT NOT NULL, 
	character INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (table_id, character), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "secrets" VALUES('fbbd2a6480b5',1,'XYZZY');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	title TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('fbbd2a6480b5','ill-harvest','Land of Ill Harvest',1798542859);
COMMIT;
