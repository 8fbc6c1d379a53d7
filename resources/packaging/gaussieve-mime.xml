<?xml version="1.0" encoding="UTF-8"?>
<!-- The table formats that a desktop may not know, so that "Open with" can offer Gaussieve for them. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/vnd.apache.parquet"><comment>Parquet table</comment><glob pattern="*.parquet"/></mime-type>
  <mime-type type="application/x-matlab-data"><comment>MATLAB data</comment><glob pattern="*.mat"/></mime-type>
  <mime-type type="application/x-npy"><comment>NumPy array</comment><glob pattern="*.npy"/><glob pattern="*.npz"/></mime-type>
  <mime-type type="text/x-arff"><comment>Weka table</comment><sub-class-of type="text/plain"/><glob pattern="*.arff"/></mime-type>
  <mime-type type="application/vnd.apache.arrow.file"><comment>Arrow table</comment><glob pattern="*.feather"/><glob pattern="*.arrow"/></mime-type>
  <mime-type type="application/x-spss-sav"><comment>SPSS data</comment><glob pattern="*.sav"/><glob pattern="*.zsav"/></mime-type>
  <mime-type type="application/x-stata-dta"><comment>Stata data</comment><glob pattern="*.dta"/></mime-type>
  <mime-type type="application/x-sas-data"><comment>SAS data</comment><glob pattern="*.sas7bdat"/><glob pattern="*.xpt"/></mime-type>
  <mime-type type="application/x-r-data"><comment>R data</comment><glob pattern="*.rds"/><glob pattern="*.rda"/><glob pattern="*.rdata"/></mime-type>
</mime-info>
