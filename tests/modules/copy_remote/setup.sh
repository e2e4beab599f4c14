mkdir -p out in/site/css in/site/empty
echo one >in/one.txt
echo index >in/site/index.html
echo style >in/site/css/main.css
ln -s index.html in/site/home.html
chmod 751 in/one.txt in/site/css in/site/css/main.css
