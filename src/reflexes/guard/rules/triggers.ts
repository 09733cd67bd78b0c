// Generated from the rules by scripts/tasks/rail_triggers.ts. Each line holds the first word of a program's name,
// a group of rules, words of which the command must show one, and a pattern that it must match.
export const TRIGGERS: string = `
>	disks		dev\\/|physicaldrive
>	overwriting
>	secrets		[\\w.-]{20}|pass|secret|token|key|:\\/\\/
ace	migrations	migrate migration truncate wipe
airflow	migrations	reset
akeyless	stores	delete
alembic	migrations	base
algolia	publishing	clear delete
amplify	cloud	delete
argocd	cloud	delete
artemis	stores	delete purge
artisan	databases	db dbconsole dbshell query run sqlq
artisan	migrations	migrate truncate wipe
artisan	stores	horizon queue
astro	migrations	push
atlas	cloud	delete
atlas	migrations	apply clean
autorestic	stores	forget prune
avn	cloud	delete terminate
aws	cloud	delete purge rb rm schedule terminate
aws	databases	execution statement
aws	mirroring	sync
az	cloud	delete destroy purge remove terminate
az	mirroring	sync
azcopy	cloud	del remove rm
azcopy	mirroring	sync
azd	cloud	down
b2	cloud	del delete remove rm
b2	mirroring	sync
badblocks	disks
bao	stores	delete destroy disable
barman	stores	delete
beeline	databases
blkdiscard	disks
borg	stores	delete prune rdelete
borgmatic	stores	delete prune rdelete
bq	cloud	rm
bq	databases	query
btrfs	machines	del delete
buffalo	migrations	drop reset
bun	publishing	create	\\by(?:es)?\\b
bun	publishing	create init	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
bw	stores	delete
bws	stores	delete
cargo	migrations	drop reset truncate
cargo	publishing	yank
cbt	cloud	deleteallrows deletefamily deleteinstance deletetable
ccloud	cloud	delete terminate
cdk	cloud	destroy
cdktf	cloud	destroy
celery	stores	purge
ceph	machines	delete rm
chamber	stores	delete
chgrp	overwriting
chmod	overwriting
chown	overwriting
clear	disks	disk
clickhouse	databases
clickhouse	stores	delete
cockroach	databases
colima	machines	delete factory remove rm
confluent	stores	delete
console	databases	db dbconsole dbshell query run sqlq
console	migrations	0 d database first fixtures schema
consul	stores	delete
convex	migrations	import
cookiecutter	publishing
copier	publishing
cp	disks		dev\\/|physicaldrive
cp	overwriting		[~$]|\\.env|(?<![\\w.:/-])(?:\\/(?!tmp\\/)|\\.[\\w.])|\\/\\.|\\b(?:cd|pushd|[a-z]:|id_|config\\b)
cqlsh	databases
crane	publishing	delete
create	publishing		 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
crontab	machines
cryptsetup	disks
curl	overwriting		-\\w*o(?! *\\/dev\\/null| *\\/tmp\\/\\w)
curl	publishing		delete
cypher	databases	shell
databricks	cloud	delete
databricks	databases	sql
db	migrations	drop fresh nuke reset wipe
dbmate	migrations	drop reset
dd	disks
dd	overwriting
ddev	machines	delete
degit	publishing
diesel	migrations	drop redo reset revert
diskpart	disks
diskutil	disks
distrobox	machines	rm
django	databases	db dbconsole dbshell query run sqlq
django	migrations	flush reset schema zero
docker	machines	down prune remove reset rm rmi
docker	stores	remove rm
doctl	cloud	delete destroy purge terminate
doctrine	migrations	d database schema
dolt	databases	sql
doppler	stores	delete
dotnet	migrations	0 drop
dotnet	publishing	delete
drizzle	migrations	push
dropdb	databases
drush	databases	db dbconsole dbshell query run sqlq
drush	migrations	create drop install si
duckdb	databases
duplicacy	stores	prune
duplicity	stores	cleanup remove
eksctl	cloud	delete
etcdctl	databases	del
firebase	cloud	bulkdelete database firestore functions hosting
firebase	stores	functions
flask	migrations	base
flutter	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
fly	cloud	delete destroy remove rm
fly	databases	connect
fly	stores	unset
flyctl	cloud	delete destroy remove rm
flyctl	databases	connect
flyctl	stores	unset
flyway	migrations	clean
format	disks		\\b[a-z]:
format	disks	volume
gcloud	cloud	delete destroy purge rm terminate
gcloud	databases	connect execute update
gcloud	mirroring	rsync
gem	publishing	yank
gh	publishing	api	delete
gh	publishing	delete
gh	push	api	delete
gh	stores	delete remove
giget	publishing
git	git	branch	(?<![a-z0-9])-(?:[^ -]*d|-d)
git	git	checkout clean clear deinit delete drop expire filter gc read remove restore rm switch update
git	git	reset	--h
git	push	push	[+:]|(?<![a-z0-9])-(?:[^ -]*[fd]|-[fdmp])
glab	publishing	api	delete
glab	publishing	delete
goose	migrations	0 reset
gopass	stores	delete remove rm	pass (?:-\\S+ )*(?:rm|remove|delete)
govc	machines	destroy
gpg	stores	delete
gpg2	stores	delete
gradle	migrations	dropall flyway flywayclean liquibase
gradlew	migrations	dropall flyway flywayclean liquibase
graphile	migrations	drop reset
grm	deleting
gsutil	cloud	del rb remove rm
gsutil	mirroring	rsync
hadoop	cloud	dfs fs
hanami	migrations	drop purge reset setup truncate
hasura	migrations	apply
hcloud	cloud	delete destroy purge terminate
hdfs	cloud	dfs fs
hdparm	disks
helm	cloud	del delete un uninstall
helmfile	cloud	delete destroy
heroku	cloud	backups copy destroy reset
heroku	databases	psql
hf	publishing	delete
http	publishing		delete
https	publishing		delete
hub	publishing	delete
huggingface	publishing	delete
hugo	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
ibmcloud	cloud	delete destroy purge terminate
incus	machines	delete rm
infisical	stores	delete
influx	databases
influxdb3	databases	delete
install	overwriting		 -\\w*m|--mode
invoke	databases	sqlcmd
jekyll	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
k3d	machines	cluster clusters delete
kaf	stores	delete prefix trim
kafka	stores	delete execute offsets
kafkactl	stores	records topic topics
keydb	databases	cli
keytool	stores	delete
kind	machines	cluster clusters delete
knex	migrations	rollback
kopia	stores	delete expire rm
kops	cloud	delete
kubectl	cloud	delete
kysely	migrations	rollback
lando	machines	destroy
laravel	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
lftp	mirroring
limactl	machines	delete factory remove rm
linode	cloud	delete destroy purge terminate
liquibase	migrations	drop dropall
litecli	databases
ln	overwriting		[~$]|\\.env|(?<![\\w.:/-])(?:\\/(?!tmp\\/)|\\.[\\w.])|\\/\\.|\\b(?:cd|pushd|[a-z]:|id_|config\\b)
lvremove	machines
lxc	machines	delete destroy rm
machinectl	machines	remove
manage	databases	db dbconsole dbshell query run sqlq
manage	migrations	flush reset schema zero
mariadb	databases
mc	cloud	del rb remove rm
mc	mirroring	mirror
mcli	cloud	del rb remove rm
mcli	mirroring	mirror
migrate	migrations	down
migrate	migrations	drop	migrate\\S{0,16} (?:-|drop)
mikro	migrations	migration schema
minikube	machines	delete factory remove rm
mix	migrations	ecto postgres reset rollback
mkdosfs	disks
mke2fs	disks
mkfs	disks
mkntfs	disks
mkswap	disks
modal	cloud	delete
mongo	databases
mongoimport	databases	drop
mongorestore	databases	drop
mongosh	databases
mssql	databases	cli
multipass	machines	delete purge
mv	overwriting
mvn	migrations	dropall flyway flywayclean liquibase
mvnw	migrations	dropall flyway flywayclean liquibase
mycli	databases
mysql	databases
mysqladmin	databases	drop
mysqlsh	databases
nats	stores	del delete purge rm
neon	cloud	delete reset
neonctl	cloud	delete reset
nerdctl	machines	down prune remove reset rm rmi
netlify	cloud	delete
newfs	disks
ng	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
nodetool	databases	truncate
nodetool	stores	clearsnapshot
npm	publishing	create	\\by(?:es)?\\b
npm	publishing	create init	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
npm	publishing	unpublish
ntl	cloud	delete
nuget	publishing	delete
nuxi	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
nuxt	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
nvme	disks
oc	cloud	delete
oci	cloud	delete destroy purge terminate
op	stores	delete remove rm
openssl	overwriting		[~$]|\\.env|(?<![\\w.:/-])(?:\\/(?!tmp\\/)|\\.[\\w.])|\\/\\.|\\b(?:cd|pushd|[a-z]:|id_|config\\b)
openstack	cloud	delete destroy purge terminate
orb	machines	delete factory remove reset rm
orbctl	machines	delete factory remove reset rm
parted	disks
pass	stores	delete remove rm	pass (?:-\\S+ )*(?:rm|remove|delete)
payload	migrations	migrate
pbm	stores	delete
pct	machines	destroy
pg	databases	dropcluster restore
pg	stores	delete
pgbackrest	stores	expire stanza
pgcli	databases
pnpm	publishing	create	\\by(?:es)?\\b
pnpm	publishing	create init	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
pnpm	publishing	unpublish
pod	publishing	delete
podman	machines	down prune remove reset rm rmi
podman	stores	remove rm
presto	databases
prisma	databases	execute query
prisma	migrations	push reset
prlctl	machines	delete factory remove rm
proxmox	stores	forget prune
pscale	cloud	delete
pscale	databases	shell sql
psql	databases
pulsar	stores	backlog delete partitioned truncate
pulsarctl	stores	backlog delete partitioned truncate
pulumi	cloud	destroy down rm
pvcreate	disks
qm	machines	destroy
rabbitmqadmin	stores	delete exchange purge queue stream vhost
rabbitmqctl	stores	delete force purge reset
rails	databases	db dbconsole dbshell query run sqlq
rails	migrations	drop fixtures migrate purge replant reset schema setup structure truncate
rails	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
railway	cloud	delete remove rm
railway	databases	connect
rake	migrations	drop fixtures migrate purge replant reset schema setup structure truncate
rclone	cloud	cleanup delete purge
rclone	mirroring	bisync sync
rdctl	machines	factory reset
rdiff	stores	remove
redis	databases	cli
remove	cloud	azresourcegroup azsqldatabase azstorageaccount azvm s3bucket
remove	disks	partition
remove	machines	vm
render	cloud	delete	render \\w+ delete
restic	stores	forget prune rewrite
resticprofile	stores	forget prune
rimraf	deleting
rm	deleting
robocopy	mirroring	mir purge
rpk	stores	delete prefix trim
rq	stores	empty
rsync	mirroring
rustic	stores	forget prune
s3cmd	cloud	del rb remove rm
s3cmd	mirroring	sync
s5cmd	cloud	rb rm
s5cmd	mirroring	sync
sail	machines	down
sam	cloud	delete
scp	overwriting		[~$]|\\.env|(?<![\\w.:/-])(?:\\/(?!tmp\\/)|\\.[\\w.])|\\/\\.|\\b(?:cd|pushd|[a-z]:|id_|config\\b)
scw	cloud	delete destroy purge terminate
sea	migrations	fresh refresh reset
secret	stores	clear
security	stores	identity internet keychain password
sed	secrets		\\s-(?:-|[a-z]{0,3})i
sequelize	migrations	drop migrate seed
serverless	cloud	remove
sfdisk	disks
sgdisk	disks
shred	deleting
shred	disks
skeema	migrations	push
skopeo	publishing	delete
sls	cloud	remove
snapper	stores	delete remove rm
snow	cloud	drop
snow	databases	sql
snowsql	databases
soda	migrations	drop reset
solr	databases	delete
spark	databases	sql
spark	migrations	migrate
sqlcmd	databases
sqlite	databases
sqlite3	databases
sqlplus	databases
sqlx	migrations	drop reset
ssh	overwriting	keygen
sst	cloud	remove
strapi	migrations	import transfer
supabase	cloud	delete rm
supabase	databases	execute query
supabase	migrations	down reset stop
supabase	stores	unset
sv	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
tarsnap	stores
tart	machines	delete factory remove rm
tea	publishing	delete rm
temporal	stores	delete
terraform	cloud	apply delete destroy rm
terragrunt	cloud	apply delete destroy rm
tiged	publishing
timeshift	stores	delete
tmutil	stores	delete deletelocalsnapshots thinlocalsnapshots
tofu	cloud	apply delete destroy rm
trino	databases
truncate	overwriting
turso	cloud	destroy
turso	databases	shell
typeorm	migrations	schema
typeorm*	databases	db dbconsole dbshell query run sqlq
unlink	deleting
upstash	cloud	delete
usql	databases
utmctl	machines	delete factory remove rm
vagrant	machines	destroy
valkey	databases	cli
vault	stores	delete destroy disable
vboxmanage	machines	closemedium delete unregistervm
velero	stores	backup backups delete schedule
vercel	cloud	remove rm
vercel	stores	remove rm
vgremove	machines
virsh	machines	delete snapshot undefine wipe
vmrun	machines	deletesnapshot deletevm
vsce	publishing	unpublish
vssadmin	stores	delete
vue	publishing	create init new	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
vultr	cloud	delete destroy purge terminate
wal	stores	delete
wbadmin	stores	delete
wget	overwriting		-\\w*o(?! *\\/dev\\/null| *\\/tmp\\/\\w)
wget	publishing		delete
wipefs	disks
wmic	stores	delete
wp	databases	execute query
wp	migrations	clean drop empty reset
wrangler	cloud	delete restore
wrangler	databases	execute
wrangler	stores	delete remove
wsl	machines	u unregister
wslconfig	machines	u unregister
xe	machines	destroy uninstall
xh	publishing		delete
yarn	publishing	create	\\by(?:es)?\\b
yarn	publishing	create init	 -\\w{0,3}f\\w{0,3}\\b|--force|--overwrite
yarn	publishing	unpublish
yii	migrations	all migrate
zenstack	migrations	push reset
zfs	machines	destroy rollback
zpool	machines	destroy
|	disks
`;
