mkdir -p out files/site/css files/site/empty
echo index >files/site/index.html
echo style >files/site/css/main.css
ln -s index.html files/site/home.html
