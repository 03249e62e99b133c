-- Terms are now in simplified characters, and US, WHO and IT count. The program makes them again from the passages.
INSERT INTO terms (terms) VALUES ('delete-all');
