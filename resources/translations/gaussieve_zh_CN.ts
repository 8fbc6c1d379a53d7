<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
<context>
<name>Gaussieve</name>
<message>
<source>&amp;About Gaussieve</source>
<translation>关于 Gaussieve(&amp;A)</translation>
</message>
<message>
<source>&amp;Copy</source>
<translation>复制(&amp;C)</translation>
</message>
<message>
<source>&amp;Edit</source>
<translation>编辑(&amp;E)</translation>
</message>
<message>
<source>&amp;Export…</source>
<translation>导出(&amp;E)…</translation>
</message>
<message>
<source>&amp;File</source>
<translation>文件(&amp;F)</translation>
</message>
<message>
<source>&amp;Go to</source>
<translation>转到(&amp;G)</translation>
</message>
<message>
<source>&amp;Help</source>
<translation>帮助(&amp;H)</translation>
</message>
<message>
<source>&amp;Import Settings…</source>
<translation>导入设置(&amp;I)…</translation>
</message>
<message>
<source>&amp;Language</source>
<translation>语言 / Language(&amp;L)</translation>
</message>
<message>
<source>&amp;Look in:</source>
<translation>查找范围(&amp;L)：</translation>
</message>
<message>
<source>&amp;Open…</source>
<translation>打开(&amp;O)…</translation>
</message>
<message>
<source>&amp;Paste Cells</source>
<translation>粘贴单元格(&amp;P)</translation>
</message>
<message>
<source>&amp;Quit</source>
<translation>退出(&amp;Q)</translation>
</message>
<message>
<source>&amp;Redo</source>
<translation>重做(&amp;R)</translation>
</message>
<message>
<source>&amp;Redo: {change}</source>
<translation>重做(&amp;R)：{change}</translation>
</message>
<message>
<source>&amp;Save Analysis…</source>
<translation>保存分析(&amp;S)…</translation>
</message>
<message>
<source>&amp;Theme</source>
<translation>主题(&amp;T)</translation>
</message>
<message>
<source>&amp;Undo</source>
<translation>撤销(&amp;U)</translation>
</message>
<message>
<source>&amp;Undo: {change}</source>
<translation>撤销(&amp;U)：{change}</translation>
</message>
<message>
<source>&amp;Use Saved Settings…</source>
<translation>使用已保存的设置(&amp;U)…</translation>
</message>
<message>
<source>&amp;View</source>
<translation>视图(&amp;V)</translation>
</message>
<message>
<source>(% of rows)</source>
<translation>（行占比）</translation>
</message>
<message>
<source>(continued)</source>
<translation>（续）</translation>
</message>
<message>
<source>(no class)</source>
<translation>（无类别）</translation>
</message>
<message>
<source>(none)</source>
<translation>（无）</translation>
</message>
<message>
<source>1. Open</source>
<translation>1. 打开</translation>
</message>
<message>
<source>2. Look</source>
<translation>2. 查看</translation>
</message>
<message>
<source>3-D</source>
<translation>三维</translation>
</message>
<message>
<source>3. Export</source>
<translation>3. 导出</translation>
</message>
<message>
<source>A Gaussian mixture over {count:,} {count:variable|variables} was fitted by expectation–maximisation.</source>
<translation>用期望最大化（EM）算法在 {count:,} 个变量上拟合了高斯混合模型。</translation>
</message>
<message>
<source>A cell holds a MATLAB {kind}, which cannot be written back.</source>
<translation>有单元格含有 MATLAB {kind}，无法写回。</translation>
</message>
<message>
<source>A cell in column “{name}” is longer than Excel's limit of {limit:,} characters. Export as CSV or Parquet.</source>
<translation>“{name}”列中有单元格超过了 Excel 的 {limit:,} 个字符上限。请导出为 CSV 或 Parquet。</translation>
</message>
<message>
<source>A cluster holds nothing but a few repeated rows, which makes the fit look better than it is. Choose fewer clusters.</source>
<translation>有一个簇只含少数重复的行，使拟合显得比实际更好。请减少簇数。</translation>
</message>
<message>
<source>A cluster's share counts each row once, in its likeliest cluster. Its weight in the mixture divides each row among the clusters, so the two differ where clusters overlap.</source>
<translation>簇的占比把每一行只计入其最可能的簇；簇在混合模型中的权重则把每一行分摊到各簇。因此各簇重叠时，两者会有差别。</translation>
</message>
<message>
<source>A cross-fitted pilot model scored how much each row resembles a rarer class. Bands of higher scores were kept at higher rates, as far as the data supported that, and rows were matched within each band and stratum. The weights restore the original, and fidelity is measured with them.</source>
<translation>用交叉拟合的预备模型为每一行与少数类的相似程度打分。在数据支持的范围内，得分越高的区间保留比例越高，并在每个区间和层内对行进行匹配。加权后可还原原始数据，保真度也是加权测量的。</translation>
</message>
<message>
<source>A date or number column. The test set is then the latest rows, and the check's folds go forward in time.</source>
<translation>日期列或数值列。选定后，测试集取最近的行，检验的各折也按时间先后划分。</translation>
</message>
<message>
<source>A file is given twice, so its rows would be too.</source>
<translation>有一个文件被指定了两次，它的行也会重复。</translation>
</message>
<message>
<source>A kind was set for column “{name}”, but there is no such column.</source>
<translation>为“{name}”列设置了类型，但表中没有这一列。</translation>
</message>
<message>
<source>A quotation mark in line {line:,} makes one cell of {n:,} lines that look like rows of the table. If they are, remove that mark, or save the file again from the program that made it.</source>
<translation>第 {line:,} 行的一个引号把 {n:,} 行内容并成了一个单元格，而它们看起来像是表格的数据行。如果确实如此，请删除该引号，或用生成此文件的程序重新保存。</translation>
</message>
<message>
<source>A ratio needs a class column. Choose one, or give an amount to keep instead.</source>
<translation>按类别比抽样需要类别列。请选择类别列，或改为指定保留量。</translation>
</message>
<message>
<source>A report's name must end in .html or .pdf.</source>
<translation>报告的文件名必须以 .html 或 .pdf 结尾。</translation>
</message>
<message>
<source>A row is flagged when its predicted probability, uncorrected, is above this.</source>
<translation>一行未经校正的预测概率高于此值时，即判为是。</translation>
</message>
<message>
<source>A row's posterior is how surely it belongs to its cluster, from 0 to 1.</source>
<translation>后验概率表示一行属于所在簇的把握，取值为 0 至 1。</translation>
</message>
<message>
<source>A size is enough when it loses no more than this: in average precision, or in any column.</source>
<translation>平均精确率或任一列的损失不超过此值时，即认为行数已足够。</translation>
</message>
<message>
<source>A table this large needs temporary files, which cannot be made in “{folder}”: {reason}. Set the environment variable TMPDIR to another folder.</source>
<translation>这么大的表需要临时文件，但无法在“{folder}”中创建：{reason}。请把环境变量 TMPDIR 设为其他文件夹。</translation>
</message>
<message>
<source>A usual width in a journal.</source>
<translation>期刊常用的宽度。</translation>
</message>
<message>
<source>A variable would pass the 2 GB that a .mat file allows. Export as Parquet or CSV.</source>
<translation>有变量将超过 .mat 文件 2 GB 的上限。请导出为 Parquet 或 CSV。</translation>
</message>
<message>
<source>ARFF or KEEL</source>
<translation>ARFF 或 KEEL</translation>
</message>
<message>
<source>About Gaussieve</source>
<translation>关于 Gaussieve</translation>
</message>
<message>
<source>About as at random</source>
<translation>与随机样本相当</translation>
</message>
<message>
<source>Above the mean of all</source>
<translation>高于总体均值</translation>
</message>
<message>
<source>Acceptable loss</source>
<translation>可接受的损失</translation>
</message>
<message>
<source>Add a cluster</source>
<translation>添加簇</translation>
</message>
<message>
<source>Add a line to the table.</source>
<translation>在表中添加一行。</translation>
</message>
<message>
<source>Add analysis columns</source>
<translation>添加分析列</translation>
</message>
<message>
<source>Add each row's source row, component, posterior, band and weight.</source>
<translation>为每一行添加原始行号、簇、后验概率、区间和权重。</translation>
</message>
<message>
<source>Add the rows of every other class.</source>
<translation>同时显示其他所有类别的行。</translation>
</message>
<message>
<source>Add the rows of the smallest classes.</source>
<translation>同时显示最小的几个类别的行。</translation>
</message>
<message>
<source>Add the rule</source>
<translation>添加规则</translation>
</message>
<message>
<source>Add…</source>
<translation>添加…</translation>
</message>
<message>
<source>Advanced</source>
<translation>高级</translation>
</message>
<message>
<source>After</source>
<translation>抽样后</translation>
</message>
<message>
<source>All</source>
<translation>全部</translation>
</message>
<message>
<source>All clusters</source>
<translation>所有簇</translation>
</message>
<message>
<source>All files</source>
<translation>所有文件</translation>
</message>
<message>
<source>All of a subject’s rows were kept or removed together.</source>
<translation>同一个体的所有行一同保留或一同移除。</translation>
</message>
<message>
<source>All other classes</source>
<translation>所有其他类别</translation>
</message>
<message>
<source>All rows</source>
<translation>所有行</translation>
</message>
<message>
<source>All rows of one “{name}” stay on one side of the test set and the folds.</source>
<translation>划分测试集和各折时，同一“{name}”的所有行都在同一侧。</translation>
</message>
<message>
<source>All rows, class weights</source>
<translation>所有行（类别加权）</translation>
</message>
<message>
<source>Allow {limit:,} iterations</source>
<translation>允许迭代 {limit:,} 次</translation>
</message>
<message>
<source>Always keep</source>
<translation>始终保留</translation>
</message>
<message>
<source>Always keep the selected rows</source>
<translation>始终保留选中的行</translation>
</message>
<message>
<source>Amounts for single classes, such as no=5000,yes=100%. They override the other amounts.</source>
<translation>单个类别的保留量，例如 no=5000,yes=100%。它优先于其他保留量设置。</translation>
</message>
<message>
<source>An example of this many columns can have at most {most:,} rows.</source>
<translation>列数这么多的示例最多只能有 {most:,} 行。</translation>
</message>
<message>
<source>Analyse the table with these settings.</source>
<translation>按当前设置分析表格。</translation>
</message>
<message>
<source>Apply</source>
<translation>应用</translation>
</message>
<message>
<source>Arrow keys move or rotate the view, + and − zoom, Home resets it and End shows every row. Enter selects the rows in view, and Escape clears the selection.</source>
<translation>方向键平移或旋转视图，+ 和 − 缩放，Home 复位，End 显示所有行。Enter 选中视图内的行，Esc 清除选择。</translation>
</message>
<message>
<source>Arrow keys move the view, + and − zoom, and Home resets it.</source>
<translation>方向键平移视图，+ 和 − 缩放，Home 复位。</translation>
</message>
<message>
<source>As in the fit, {count:,} missing or infinite {count:cell|cells} in {names} {count:was|were} filled in from similar rows. Rows are exported as they were.</source>
<translation>与拟合时一样，已根据相似的行填补了 {names} 中的 {count:,} 个缺失或无穷大单元格。导出的行保持原样。</translation>
</message>
<message>
<source>Ask for at least one row, not {count}.</source>
<translation>至少需要一行，而不是 {count} 行。</translation>
</message>
<message>
<source>Assig&amp;n New Rows…</source>
<translation>分配新行(&amp;N)…</translation>
</message>
<message>
<source>Assign another file's rows to these clusters, or to saved ones.</source>
<translation>把另一个文件的行分配到当前的簇或已保存的簇。</translation>
</message>
<message>
<source>Assign new rows to clusters</source>
<translation>把新行分配到簇</translation>
</message>
<message>
<source>Assigning rows to clusters</source>
<translation>正在把各行分配到簇</translation>
</message>
<message>
<source>At K = {k}, the largest tried, one cluster still holds two distinct groups.</source>
<translation>在尝试过的最大值 K = {k} 时，仍有一个簇包含两个明显不同的群体。</translation>
</message>
<message>
<source>Automatic</source>
<translation>自动</translation>
</message>
<message>
<source>Automatic: {value}</source>
<translation>自动：{value}</translation>
</message>
<message>
<source>Average precision</source>
<translation>平均精确率</translation>
</message>
<message>
<source>Average precision for “{name}”</source>
<translation>“{name}”的平均精确率</translation>
</message>
<message>
<source>BIC, AIC and ICL for each K. Lower is better.</source>
<translation>每个 K 的 BIC、AIC 和 ICL，越低越好。</translation>
</message>
<message>
<source>Balance the classes</source>
<translation>平衡各类别</translation>
</message>
<message>
<source>Balanced accuracy</source>
<translation>平衡准确率</translation>
</message>
<message>
<source>Band</source>
<translation>区间</translation>
</message>
<message>
<source>Band edges</source>
<translation>区间边界</translation>
</message>
<message>
<source>Band {number} ({low:g} to {high:g})</source>
<translation>区间 {number}（{low:g} 至 {high:g}）</translation>
</message>
<message>
<source>Bar</source>
<translation>竖线</translation>
</message>
<message>
<source>Before</source>
<translation>抽样前</translation>
</message>
<message>
<source>Before and after</source>
<translation>抽样前后对比</translation>
</message>
<message>
<source>Before any fitting, a stratified test set of {rows:,} rows was put aside.</source>
<translation>在任何拟合之前，先分层留出了 {rows:,} 行作为测试集。</translation>
</message>
<message>
<source>Before any fitting, the latest {rows:,} rows by “{time}” were put aside as a test set.</source>
<translation>在任何拟合之前，先按“{time}”留出了最近的 {rows:,} 行作为测试集。</translation>
</message>
<message>
<source>Before you train a model</source>
<translation>训练模型之前</translation>
</message>
<message>
<source>Below it</source>
<translation>低于总体均值</translation>
</message>
<message>
<source>Best separation</source>
<translation>最佳分离</translation>
</message>
<message>
<source>Brier score</source>
<translation>Brier 分数</translation>
</message>
<message>
<source>Brier score, corrected</source>
<translation>校正后的 Brier 分数</translation>
</message>
<message>
<source>CSV, Excel, MATLAB, SPSS, Stata, SAS, R, Parquet and more</source>
<translation>CSV、Excel、MATLAB、SPSS、Stata、SAS、R、Parquet 等</translation>
</message>
<message>
<source>Calibration</source>
<translation>校准曲线</translation>
</message>
<message>
<source>Cancel</source>
<translation>取消</translation>
</message>
<message>
<source>Cancel the &amp;Job</source>
<translation>取消任务(&amp;J)</translation>
</message>
<message>
<source>Categories,
before → after</source>
<translation>分类取值
抽样前 → 后</translation>
</message>
<message>
<source>Category</source>
<translation>分类</translation>
</message>
<message>
<source>Change how the file is read: encoding, separator, header or sheet.</source>
<translation>更改文件的读取方式：编码、分隔符、表头或工作表。</translation>
</message>
<message>
<source>Change, points</source>
<translation>变化（百分点）</translation>
</message>
<message>
<source>Checking each column</source>
<translation>正在检查各列</translation>
</message>
<message>
<source>Checking fold {fold} of {folds}…</source>
<translation>正在检验第 {fold} 折，共 {folds} 折…</translation>
</message>
<message>
<source>Choose a file to analyse.</source>
<translation>选择要分析的文件。</translation>
</message>
<message>
<source>Choose a file…</source>
<translation>选择文件…</translation>
</message>
<message>
<source>Choose a value.</source>
<translation>请选择一个值。</translation>
</message>
<message>
<source>Choose the class column first: it decides which rows are protected.</source>
<translation>请先选择类别列：它决定哪些行受到保护。</translation>
</message>
<message>
<source>Choose the clusters and a new file with the same columns.
Nothing is fitted again, so the clusters keep their numbers, names and colours.</source>
<translation>请选择簇，以及一个列相同的新文件。
不会重新拟合，因此各簇的编号、名称和颜色保持不变。</translation>
</message>
<message>
<source>Choose the method Train a classifier, and never test on sampled rows: set a test set under Testing, or use the Classifier check tab. A sample that keeps the shape is not an independent random sample, so do not compute standard errors from it.</source>
<translation>请选择“训练分类器”方法，并且切勿在抽样得到的行上测试：可在“测试”下设置测试集，或使用“分类器检验”选项卡。保持形状的样本不是独立随机样本，不要用它计算标准误。</translation>
</message>
<message>
<source>Choose what is drawn over the rows.</source>
<translation>选择在数据点上叠加显示的内容。</translation>
</message>
<message>
<source>Choosing rows for a classifier needs a class column with at least two classes.</source>
<translation>为分类器选取行需要一个至少含两个类别的类别列。</translation>
</message>
<message>
<source>Choosing rows…</source>
<translation>正在选取行…</translation>
</message>
<message>
<source>Choosing the rows that match best</source>
<translation>正在选取最匹配的行</translation>
</message>
<message>
<source>Class</source>
<translation>类别</translation>
</message>
<message>
<source>Class column</source>
<translation>类别列</translation>
</message>
<message>
<source>Class shown</source>
<translation>显示的类别</translation>
</message>
<message>
<source>Class targets</source>
<translation>各类别目标</translation>
</message>
<message>
<source>Class “{name}”</source>
<translation>类别“{name}”</translation>
</message>
<message>
<source>Class “{name}” already has {size:,} rows, so it cannot be enlarged to {count:,}.</source>
<translation>类别“{name}”已有 {size:,} 行，无法扩充到 {count:,} 行。</translation>
</message>
<message>
<source>Class “{name}” falls in too few subjects or periods to be both learnt and tested.</source>
<translation>类别“{name}”所在的个体或时段太少，无法既用于训练又用于测试。</translation>
</message>
<message>
<source>Class “{name}” gains {count:,} made {count:row|rows}, drawn from a mixture of {k} {k:cluster|clusters} fitted to its {size:,} real rows.</source>
<translation>类别“{name}”增加了 {count:,} 个合成行，它们生成自在其 {size:,} 个真实行上拟合的、含 {k} 个簇的混合模型。</translation>
</message>
<message>
<source>Class “{name}” gains {count:,} {count:repeat|repeats} of its real rows.</source>
<translation>类别“{name}”通过重复真实行增加了 {count:,} 行。</translation>
</message>
<message>
<source>Class “{name}” had {k} {k:component|components} with {family} covariances, and kept {after:,} of {before:,} rows.</source>
<translation>类别“{name}”有 {k} 个簇，协方差类型为{family}，{before:,} 行中保留了 {after:,} 行。</translation>
</message>
<message>
<source>Class “{name}” has no numbers that could be drawn, so it gains {count:,} {count:repeat|repeats} of its real rows.</source>
<translation>类别“{name}”没有可供生成的数值，因此通过重复真实行增加了 {count:,} 行。</translation>
</message>
<message>
<source>Class “{name}” has only {size} {size:row|rows}, too few to model, so it gains {count:,} {count:repeat|repeats} of {size:it|them}.</source>
<translation>类别“{name}”只有 {size} 行，不足以建模，因此通过重复增加了 {count:,} 行。</translation>
</message>
<message>
<source>Class “{name}” has {rows:,} real rows. Reaching {count:,} takes made rows, which are marked as such.</source>
<translation>类别“{name}”有 {rows:,} 个真实行。要达到 {count:,} 行需要合成行，合成行会加以标记。</translation>
</message>
<message>
<source>Class “{name}”: {text}</source>
<translation>类别“{name}”：{text}</translation>
</message>
<message>
<source>Classes</source>
<translation>类别</translation>
</message>
<message>
<source>Classes were named, but there is no class column. Choose one, or name no classes.</source>
<translation>指定了类别，但没有类别列。请选择类别列，或不要指定类别。</translation>
</message>
<message>
<source>Classic</source>
<translation>经典</translation>
</message>
<message>
<source>Classifier</source>
<translation>分类器</translation>
</message>
<message>
<source>Classifier check</source>
<translation>分类器检验</translation>
</message>
<message>
<source>Clear</source>
<translation>清除</translation>
</message>
<message>
<source>Clear it to leave it out.</source>
<translation>清空则不显示。</translation>
</message>
<message>
<source>Clear the List</source>
<translation>清空列表</translation>
</message>
<message>
<source>Clear the selection</source>
<translation>清除选择</translation>
</message>
<message>
<source>Click a heading to sort by it.</source>
<translation>单击列标题可按该列排序。</translation>
</message>
<message>
<source>Click a kind or a role to change it.</source>
<translation>单击类型或角色即可修改。</translation>
</message>
<message>
<source>Click a point to use that model.</source>
<translation>单击某个点即可使用该模型。</translation>
</message>
<message>
<source>Click a size in the plot to keep that many rows.</source>
<translation>在图中单击某个行数，即可保留这么多行。</translation>
</message>
<message>
<source>Click a size to keep that many rows.</source>
<translation>单击某个行数，即可保留这么多行。</translation>
</message>
<message>
<source>Click an entry or press Space to hide it. Double-click or press Enter to show it alone.</source>
<translation>单击某一项或按空格键可隐藏它。双击或按 Enter 键可单独显示它。</translation>
</message>
<message>
<source>Click to hide or show. Double-click to show alone.</source>
<translation>单击隐藏或显示，双击单独显示。</translation>
</message>
<message>
<source>Close Gaussieve.</source>
<translation>关闭 Gaussieve。</translation>
</message>
<message>
<source>Close the open analysis, and open what is on the clipboard?</source>
<translation>要关闭当前分析并打开剪贴板中的内容吗？</translation>
</message>
<message>
<source>Closer than random</source>
<translation>优于随机样本</translation>
</message>
<message>
<source>Cluster</source>
<translation>簇</translation>
</message>
<message>
<source>Cluster names</source>
<translation>簇名称</translation>
</message>
<message>
<source>Cluster {number}</source>
<translation>簇 {number}</translation>
</message>
<message>
<source>Cluster {number} of the refitted mixture</source>
<translation>重新拟合后的簇 {number}</translation>
</message>
<message>
<source>Cluster {number}: give its rows as a whole number.</source>
<translation>簇 {number}：行数必须是整数。</translation>
</message>
<message>
<source>Cluster {number}: {fault}</source>
<translation>簇 {number}：{fault}</translation>
</message>
<message>
<source>Cluster {number}: “{word}” is not a number.</source>
<translation>簇 {number}：“{word}”不是数字。</translation>
</message>
<message>
<source>Cluster {title}</source>
<translation>簇 {title}</translation>
</message>
<message>
<source>Clusters</source>
<translation>簇</translation>
</message>
<message>
<source>Clusters (then)</source>
<translation>簇（原数据）</translation>
</message>
<message>
<source>Co&amp;lumns…</source>
<translation>列(&amp;L)…</translation>
</message>
<message>
<source>Collapsed, cannot win</source>
<translation>已塌缩，不参与评选</translation>
</message>
<message>
<source>Colour</source>
<translation>颜色</translation>
</message>
<message>
<source>Colour on black</source>
<translation>黑底彩色</translation>
</message>
<message>
<source>Colour on white</source>
<translation>白底彩色</translation>
</message>
<message>
<source>Colours: {column}</source>
<translation>颜色：{column}</translation>
</message>
<message>
<source>Column</source>
<translation>列</translation>
</message>
<message>
<source>Column kinds</source>
<translation>列类型</translation>
</message>
<message>
<source>Column {names} names the classes, so it is not modelled.</source>
<translation>{names}列是类别列，因此不参与建模。</translation>
</message>
<message>
<source>Column “{column}” is {type} in “{name}” but {other} in “{first}”, so they cannot be read as one table.</source>
<translation>“{column}”列在“{name}”中是 {type}，在“{first}”中却是 {other}，因此它们不能作为一个表格读取。</translation>
</message>
<message>
<source>Column “{name}” has more than {limit:,} different values, so it cannot be the class column.</source>
<translation>“{name}”列的不同取值超过 {limit:,} 个，不能用作类别列。</translation>
</message>
<message>
<source>Column “{name}” has no value “{value}”. Its values are {values}.</source>
<translation>“{name}”列没有值“{value}”。现有的值是 {values}。</translation>
</message>
<message>
<source>Column “{name}” has the type decimal({digits}, {scale}), and Gaussieve reads decimals of up to {limit} digits. Save that column as text or as floating-point numbers.</source>
<translation>“{name}”列的类型是 decimal({digits}, {scale})，而 Gaussieve 最多读取 {limit} 位的十进制数。请把该列保存为文本或浮点数。</translation>
</message>
<message>
<source>Column “{name}” has {count:,} different {count:day or value|days or values}, and splitting by time needs {needed}.</source>
<translation>“{name}”列只有 {count:,} 个不同的日期或值，而按时间划分需要 {needed} 个。</translation>
</message>
<message>
<source>Column “{name}” has {n:,} {n:cell that is|cells that are} not {expected} and {n:counts|count} as missing: “{value}” in row {row:,}{n:.|, for example.}</source>
<translation>“{name}”列中有 {n:,} 个单元格不是{expected}，按缺失值处理，如第 {row:,} 行的“{value}”。</translation>
</message>
<message>
<source>Column “{name}” held numbers when the clusters were fitted, but in “{file}” it holds text.</source>
<translation>拟合各簇时“{name}”列是数值，但在“{file}”中是文本。</translation>
</message>
<message>
<source>Column “{name}” holds codes such as {value}, so it is not read as numbers.</source>
<translation>“{name}”列含有 {value} 这样的编码，因此不按数值读取。</translation>
</message>
<message>
<source>Column “{name}” holds dates. Write {values} with the year first, as in 2024-01-31.</source>
<translation>“{name}”列是日期。请把 {values} 写成年份在前的形式，如 2024-01-31。</translation>
</message>
<message>
<source>Column “{name}” holds neither dates nor numbers, so it cannot order rows in time.</source>
<translation>“{name}”列既不是日期也不是数值，无法按时间排列各行。</translation>
</message>
<message>
<source>Column “{name}” holds no numbers, so it cannot be cut into ranges.</source>
<translation>“{name}”列不含数值，因此无法分段。</translation>
</message>
<message>
<source>Column “{name}” holds numbers, and “{value}” is not one.</source>
<translation>“{name}”列是数值，而“{value}”不是数字。</translation>
</message>
<message>
<source>Column “{name}” is read as numbers, without its unit, “{unit}”.</source>
<translation>“{name}”列按数值读取，不含其单位“{unit}”。</translation>
</message>
<message>
<source>Column “{name}” mixes numbers with text such as “{value}” in row {row:,}, so it is not read as numbers.</source>
<translation>“{name}”列混有数字和文本（如第 {row:,} 行的“{value}”），因此不按数值读取。</translation>
</message>
<message>
<source>Column “{name}” uses both small and capital letters, such as {values}. They count as different values.</source>
<translation>“{name}”列同时使用了大写和小写字母，如 {values}。它们被视为不同的值。</translation>
</message>
<message>
<source>Columns</source>
<translation>列</translation>
</message>
<message>
<source>Columns before and after</source>
<translation>各列抽样前后对比</translation>
</message>
<message>
<source>Columns, worst first</source>
<translation>各列（差异最大的在前）</translation>
</message>
<message>
<source>Columns: {count:,}, of which {numbers:,} hold numbers or dates.</source>
<translation>共 {count:,} 列，其中 {numbers:,} 列为数值或日期。</translation>
</message>
<message>
<source>Comma</source>
<translation>逗号</translation>
</message>
<message>
<source>Compare all covariances</source>
<translation>比较所有协方差类型</translation>
</message>
<message>
<source>Comparing the sample with the original</source>
<translation>正在比较样本与原始数据</translation>
</message>
<message>
<source>Comparing…</source>
<translation>正在比较…</translation>
</message>
<message>
<source>Comparison</source>
<translation>比较方式</translation>
</message>
<message>
<source>Complex numbers cannot be used. Give their two parts as separate columns.</source>
<translation>不能使用复数。请把实部和虚部分成两列。</translation>
</message>
<message>
<source>Components</source>
<translation>簇数</translation>
</message>
<message>
<source>Components, K</source>
<translation>簇数 K</translation>
</message>
<message>
<source>Confusion matrix</source>
<translation>混淆矩阵</translation>
</message>
<message>
<source>Contours</source>
<translation>等高线</translation>
</message>
<message>
<source>Contours enclose {shares} of the rows</source>
<translation>等高线分别包含 {shares} 的行</translation>
</message>
<message>
<source>Convergence</source>
<translation>收敛过程</translation>
</message>
<message>
<source>Copy details</source>
<translation>复制详细信息</translation>
</message>
<message>
<source>Copy picture</source>
<translation>复制图形</translation>
</message>
<message>
<source>Copy table</source>
<translation>复制表格</translation>
</message>
<message>
<source>Copy the plot, or the selected rows.</source>
<translation>复制图形或选中的行。</translation>
</message>
<message>
<source>Correlations among {columns:,} columns are slow to fit and need a great many rows, so the clusters ignore them (diagonal covariances).</source>
<translation>拟合 {columns:,} 列之间的相关性很慢，且需要大量的行，因此各簇忽略相关性（对角协方差）。</translation>
</message>
<message>
<source>Covariance</source>
<translation>协方差</translation>
</message>
<message>
<source>Covariance matrix</source>
<translation>协方差矩阵</translation>
</message>
<message>
<source>Criteria</source>
<translation>准则</translation>
</message>
<message>
<source>Criterion</source>
<translation>准则</translation>
</message>
<message>
<source>Cross-validate two classifiers, sampling inside each training fold.</source>
<translation>对两种分类器做交叉验证，抽样在每个训练折内进行。</translation>
</message>
<message>
<source>Ctrl+E writes the kept rows in their original order, with every cell unchanged.</source>
<translation>按 Ctrl+E 以原始顺序写出保留的行，每个单元格都保持不变。</translation>
</message>
<message>
<source>Cut at values</source>
<translation>在指定值处分段</translation>
</message>
<message>
<source>Cut every class to at most this multiple of the smallest.</source>
<translation>把每个类别削减到最多为最小类别的这一倍数。</translation>
</message>
<message>
<source>Cut every class to the size of the smallest. The figure is the number of rows that leaves.</source>
<translation>把每个类别削减到与最小类别一样大。数字为剩余的总行数。</translation>
</message>
<message>
<source>Cut “{name}” into 2 to {most:,} ranges.</source>
<translation>请把“{name}”分成 2 至 {most:,} 段。</translation>
</message>
<message>
<source>Dark</source>
<translation>深色</translation>
</message>
<message>
<source>Data</source>
<translation>数据</translation>
</message>
<message>
<source>Date</source>
<translation>日期</translation>
</message>
<message>
<source>Dates in column “{name}”, such as {value} in row {row:,}, could have the day or the month first. They are read with the day first, and exported as written.</source>
<translation>“{name}”列中的日期（如第 {row:,} 行的 {value}）可能是日在前，也可能是月在前。现按日在前读取，导出时保持原样。</translation>
</message>
<message>
<source>Decimal mark</source>
<translation>小数点符号</translation>
</message>
<message>
<source>Delimited text</source>
<translation>分隔符文本</translation>
</message>
<message>
<source>Density</source>
<translation>密度</translation>
</message>
<message>
<source>Density of the mixture</source>
<translation>混合模型的密度</translation>
</message>
<message>
<source>Describing the clusters…</source>
<translation>正在生成簇画像…</translation>
</message>
<message>
<source>Details</source>
<translation>详细信息</translation>
</message>
<message>
<source>Details beside the title</source>
<translation>标题旁的详细信息</translation>
</message>
<message>
<source>Diagonal</source>
<translation>对角</translation>
</message>
<message>
<source>Did the data keep its shape?</source>
<translation>数据保持原来的形状了吗？</translation>
</message>
<message>
<source>Dismiss</source>
<translation>关闭</translation>
</message>
<message>
<source>Distance is the largest gap between the two distributions (KS), or the share of rows in a different category. “At random” is its average over random samples of this size. A variance often hangs on a few extreme rows: to keep those, use “Always keep”.</source>
<translation>距离是两个分布之间的最大差距（KS），或分类取值不同的行所占的比例。“随机样本”一栏是同样大小的随机样本的平均距离。方差往往取决于少数极端的行：要保留它们，请使用“始终保留”。</translation>
</message>
<message>
<source>Distance runs from 0%, the same distribution as the original, to 100%.</source>
<translation>距离介于 0%（与原始数据分布相同）和 100% 之间。</translation>
</message>
<message>
<source>Distance,
at random</source>
<translation>距离
随机样本</translation>
</message>
<message>
<source>Distance,
this sample</source>
<translation>距离
此样本</translation>
</message>
<message>
<source>Do what the message suggests.</source>
<translation>按提示操作。</translation>
</message>
<message>
<source>Does a classifier trained on this sample do as well as one trained on all rows?

The check trains logistic regression and gradient boosting on all rows, on a random sample and on this sample.
Each fold is sampled afresh and tested on untouched rows, so the scores are not flattered.</source>
<translation>用此样本训练的分类器，能和用所有行训练的一样好吗？

检验会分别用所有行、随机样本和此样本训练逻辑回归与梯度提升模型。
每一折都重新抽样，并在未经改动的行上测试，因此得分不会虚高。</translation>
</message>
<message>
<source>Does a column hold classes? For now the table is reduced as a whole. Choose before you export.</source>
<translation>是否有类别列？目前是对整个表进行削减。请在导出前选定。</translation>
</message>
<message>
<source>Double-click a name to change it.</source>
<translation>双击名称即可修改。</translation>
</message>
<message>
<source>Drag a box to highlight its rows here and in the Rows tab. Shift-drag always does this.</source>
<translation>拖出一个方框，即可在此处和“数据行”选项卡中突出显示框内的行。按住 Shift 拖动始终有效。</translation>
</message>
<message>
<source>Drag to change the share of rows kept.</source>
<translation>拖动以改变保留行的比例。</translation>
</message>
<message>
<source>Drag to pan, scroll to zoom and double-click to reset; or use the arrow keys, + and −, and Home. Hover over a point to see its row. Click the legend to hide a cluster. Right-click to save the picture.</source>
<translation>拖动可平移，滚轮可缩放，双击可复位；也可使用方向键、+、− 和 Home。把指针停在点上可查看该行。单击图例可隐藏簇。右键单击可保存图形。</translation>
</message>
<message>
<source>Draw samples of growing size, each beside a random one.</source>
<translation>抽取由小到大的样本，并分别与随机样本比较。</translation>
</message>
<message>
<source>Draw the left plot’s contours, dashed, over the sample.</source>
<translation>在样本上用虚线画出左图的等高线。</translation>
</message>
<message>
<source>Draw the made rows from the class's mixture, or repeat its real rows.</source>
<translation>从该类别的混合模型生成合成行，或重复其真实行。</translation>
</message>
<message>
<source>Drawing from its mixture</source>
<translation>从其混合模型生成</translation>
</message>
<message>
<source>Drawn rows leave {names} empty, since IDs and free text belong to real rows.</source>
<translation>合成行的 {names} 留空，因为 ID 和自由文本只属于真实行。</translation>
</message>
<message>
<source>E&amp;xamples</source>
<translation>示例(&amp;X)</translation>
</message>
<message>
<source>Each cluster's mean, coloured by how far it is from the mean of all.</source>
<translation>各簇的均值，颜色表示它与总体均值相差多少。</translation>
</message>
<message>
<source>Each cluster's share</source>
<translation>各簇的占比</translation>
</message>
<message>
<source>Each cluster's weight, and its mean ± standard deviation.</source>
<translation>每个簇的权重及其均值 ± 标准差。</translation>
</message>
<message>
<source>Each cluster’s mean ± standard deviation in the mixture</source>
<translation>混合模型中各簇的均值 ± 标准差</translation>
</message>
<message>
<source>Each fold learns from earlier rows and is tested on later ones.</source>
<translation>每一折都用较早的行训练，用较晚的行测试。</translation>
</message>
<message>
<source>Each kept row counts by its weight, so use the exported weights.</source>
<translation>保留的每一行都按其权重计入，因此请使用导出的权重。</translation>
</message>
<message>
<source>Each stratum gave a proportional number of rows, chosen to reduce the energy distance between the sample and the original.</source>
<translation>各层按比例提供行，所选的行使样本与原始数据之间的能量距离尽量小。</translation>
</message>
<message>
<source>Each stratum gave a proportional number of rows, drawn at random without replacement.</source>
<translation>各层按比例提供行，采用不放回随机抽取。</translation>
</message>
<message>
<source>Each stratum gave the same share of its rows, rounded down and drawn at random without replacement.</source>
<translation>各层保留相同比例的行（向下取整），采用不放回随机抽取。</translation>
</message>
<message>
<source>Earlier</source>
<translation>先前</translation>
</message>
<message>
<source>Earlier: {settings}</source>
<translation>先前：{settings}</translation>
</message>
<message>
<source>Ellipses and centres</source>
<translation>椭圆和中心</translation>
</message>
<message>
<source>Encoding</source>
<translation>编码</translation>
</message>
<message>
<source>Enlarge</source>
<translation>扩充</translation>
</message>
<message>
<source>Enlarge by</source>
<translation>扩充方式</translation>
</message>
<message>
<source>Enlarge classes to these counts with made rows, such as rare=1500.</source>
<translation>用合成行把类别扩充到这些行数，例如 rare=1500。</translation>
</message>
<message>
<source>Enlarge the class</source>
<translation>扩充此类别</translation>
</message>
<message>
<source>Enlarging a class needs a class column. Choose one.</source>
<translation>扩充类别需要类别列。请选择类别列。</translation>
</message>
<message>
<source>Enough: {rows:,} rows</source>
<translation>{rows:,} 行已足够</translation>
</message>
<message>
<source>Equal ranges</source>
<translation>等距分段</translation>
</message>
<message>
<source>Estimated from a subset</source>
<translation>由子集估计</translation>
</message>
<message>
<source>Every class</source>
<translation>所有类别</translation>
</message>
<message>
<source>Every row is kept, so the sample is the original.</source>
<translation>所有行都被保留，样本就是原始数据。</translation>
</message>
<message>
<source>Every row of the other classes was kept.</source>
<translation>其他类别的行全部保留。</translation>
</message>
<message>
<source>Every row, and whether it is kept.</source>
<translation>每一行及其是否被保留。</translation>
</message>
<message>
<source>Exact text</source>
<translation>文本保持原样</translation>
</message>
<message>
<source>Examples</source>
<translation>示例</translation>
</message>
<message>
<source>Excel holds at most {limit:,} rows, and this export has {n:,}. Export as CSV or Parquet.</source>
<translation>Excel 最多容纳 {limit:,} 行，而此次导出有 {n:,} 行。请导出为 CSV 或 Parquet。</translation>
</message>
<message>
<source>Excel workbook</source>
<translation>Excel 工作簿</translation>
</message>
<message>
<source>Exclude</source>
<translation>排除</translation>
</message>
<message>
<source>Exclude the selected rows</source>
<translation>排除选中的行</translation>
</message>
<message>
<source>Excluded</source>
<translation>排除</translation>
</message>
<message>
<source>Excluded rows</source>
<translation>排除的行</translation>
</message>
<message>
<source>Export</source>
<translation>导出</translation>
</message>
<message>
<source>Export with O&amp;ptions…</source>
<translation>按选项导出(&amp;P)…</translation>
</message>
<message>
<source>Export with options</source>
<translation>按选项导出</translation>
</message>
<message>
<source>Exported</source>
<translation>导出</translation>
</message>
<message>
<source>Exported {rows:,} {rows:row|rows} to {names}.</source>
<translation>已将 {rows:,} 行导出到 {names}。</translation>
</message>
<message>
<source>Export…</source>
<translation>导出…</translation>
</message>
<message>
<source>Feather file</source>
<translation>Feather 文件</translation>
</message>
<message>
<source>Fewer real rows, with the same shape.</source>
<translation>更少的真实数据行，同样的分布形状。</translation>
</message>
<message>
<source>Fidelity</source>
<translation>保真度</translation>
</message>
<message>
<source>Files from before Stata 14 do not name their encoding, so this one was read as cp1252. If its letters look wrong, choose another in the import settings, such as gbk.</source>
<translation>Stata 14 之前的文件不注明编码，因此已按 cp1252 读取。如果出现乱码，请在导入设置中选择其他编码，如 gbk。</translation>
</message>
<message>
<source>Files of &amp;type:</source>
<translation>文件类型(&amp;T)：</translation>
</message>
<message>
<source>Filling in missing cells</source>
<translation>正在填补缺失的单元格</translation>
</message>
<message>
<source>Find a column</source>
<translation>查找列</translation>
</message>
<message>
<source>Find the data</source>
<translation>查找数据</translation>
</message>
<message>
<source>Find the data…</source>
<translation>查找数据…</translation>
</message>
<message>
<source>Finding the classes and columns…</source>
<translation>正在识别类别和各列…</translation>
</message>
<message>
<source>Finding the rows that a classifier needs</source>
<translation>正在查找分类器需要的行</translation>
</message>
<message>
<source>Fit and sample the open table with a saved analysis's settings.</source>
<translation>用已保存的分析中的设置，对当前表格进行拟合和抽样。</translation>
</message>
<message>
<source>Fitting K = {k}</source>
<translation>正在拟合 K = {k}</translation>
</message>
<message>
<source>Fitting K = {k} of {last}</source>
<translation>正在拟合 K = {k}（最大 {last}）</translation>
</message>
<message>
<source>Fitting stops after this many iterations, converged or not.</source>
<translation>达到此迭代次数后，无论是否收敛都停止拟合。</translation>
</message>
<message>
<source>Fitting stops when the mean log-likelihood per row gains less than this.</source>
<translation>每行平均对数似然的增量小于此值时停止拟合。</translation>
</message>
<message>
<source>Fitting the kept rows</source>
<translation>正在拟合保留的行</translation>
</message>
<message>
<source>Fitting…</source>
<translation>正在拟合…</translation>
</message>
<message>
<source>Flag a row above a probability of {value:.2f}</source>
<translation>概率高于 {value:.2f} 即判为是</translation>
</message>
<message>
<source>Flagged</source>
<translation>判为是</translation>
</message>
<message>
<source>Folds</source>
<translation>折数</translation>
</message>
<message>
<source>Follow the system</source>
<translation>跟随系统</translation>
</message>
<message>
<source>Font size</source>
<translation>字号</translation>
</message>
<message>
<source>For modelling only, {count:,} missing or infinite {count:cell|cells} in {names} {count:was|were} filled in from similar rows. Rows are exported as they were.</source>
<translation>仅为建模，已根据相似的行填补了 {names} 中的 {count:,} 个缺失或无穷大单元格。导出的行保持原样。</translation>
</message>
<message>
<source>For the minority class, on untouched test rows: mean ± standard deviation over folds.</source>
<translation>针对少数类，在未经改动的测试行上计算：各折的均值 ± 标准差。</translation>
</message>
<message>
<source>Format</source>
<translation>格式</translation>
</message>
<message>
<source>From {low} to {high}.</source>
<translation>范围为 {low} 至 {high}。</translation>
</message>
<message>
<source>Full</source>
<translation>完全</translation>
</message>
<message>
<source>Gathering the columns</source>
<translation>正在汇集各列</translation>
</message>
<message>
<source>Gaussieve describes the class as a mixture of K bell-shaped clusters. A row's posterior is the probability that it belongs to its cluster. Each cluster is split into bands by posterior, and every band gives its fair share of the rows.</source>
<translation>Gaussieve 把一个类别描述为 K 个钟形簇的混合。一行的后验概率就是它属于所在簇的概率。每个簇按后验概率划分为若干区间，各区间按比例提供行。</translation>
</message>
<message>
<source>Gaussieve met an unexpected error. Your analysis is still open, and your files are unchanged.</source>
<translation>Gaussieve 遇到了意外错误。您的分析仍然打开，文件也没有改变。</translation>
</message>
<message>
<source>Gaussieve report: {name}</source>
<translation>Gaussieve 报告：{name}</translation>
</message>
<message>
<source>Gaussieve will close when the file is written.</source>
<translation>文件写完后 Gaussieve 将关闭。</translation>
</message>
<message>
<source>Getting ready…</source>
<translation>正在准备…</translation>
</message>
<message>
<source>Give either an amount to keep or a ratio to the smallest class, not both.</source>
<translation>保留量和类别比只能指定其中一个。</translation>
</message>
<message>
<source>Give the classes either as y or as a column named by label, not both.</source>
<translation>类别要么由 y 给出，要么由 label 指定的列给出，不能同时使用两者。</translation>
</message>
<message>
<source>Give the selected cluster a name.</source>
<translation>为选中的簇命名。</translation>
</message>
<message>
<source>Give this axis a logarithmic scale.</source>
<translation>此坐标轴使用对数刻度。</translation>
</message>
<message>
<source>Go back to the winner of the search.</source>
<translation>回到搜索得到的最佳模型。</translation>
</message>
<message>
<source>Gradient boosting</source>
<translation>梯度提升</translation>
</message>
<message>
<source>Greyscale</source>
<translation>灰度</translation>
</message>
<message>
<source>Guessing</source>
<translation>随机猜测</translation>
</message>
<message>
<source>Header</source>
<translation>表头</translation>
</message>
<message>
<source>Heat map</source>
<translation>热图</translation>
</message>
<message>
<source>Height</source>
<translation>高度</translation>
</message>
<message>
<source>Held out</source>
<translation>测试集</translation>
</message>
<message>
<source>Hide this message.</source>
<translation>隐藏此消息。</translation>
</message>
<message>
<source>Higher is better.</source>
<translation>越高越好。</translation>
</message>
<message>
<source>Highest posterior</source>
<translation>后验概率上限</translation>
</message>
<message>
<source>Histograms</source>
<translation>直方图</translation>
</message>
<message>
<source>Hold out the latest 20%</source>
<translation>留出最近的 20%</translation>
</message>
<message>
<source>How Gaussieve works, in one page.</source>
<translation>用一页说明 Gaussieve 的用法。</translation>
</message>
<message>
<source>How a column of numbers or dates is cut.</source>
<translation>如何划分数值列或日期列。</translation>
</message>
<message>
<source>How far the running job is.</source>
<translation>当前任务的进度。</translation>
</message>
<message>
<source>How few rows are enough?</source>
<translation>多少行才够？</translation>
</message>
<message>
<source>How few rows are enough?

This draws samples of growing size, and marks the smallest
in which every column stays near the original.</source>
<translation>多少行才够？

抽取由小到大的样本，
并标出每一列都接近原始数据的最小样本。</translation>
</message>
<message>
<source>How few rows are enough?

This trains a classifier on samples of growing size, and marks the smallest
that does nearly as well as all rows, on rows that it never saw.</source>
<translation>多少行才够？

用由小到大的样本训练分类器，在未参与训练的行上测试，
并标出效果与使用所有行相差无几的最小样本。</translation>
</message>
<message>
<source>How few rows?</source>
<translation>多少行才够？</translation>
</message>
<message>
<source>How it works</source>
<translation>工作原理</translation>
</message>
<message>
<source>How many lines, such as a title, stand above the table.</source>
<translation>表格上方有多少行（如标题）。</translation>
</message>
<message>
<source>How many ranges.</source>
<translation>分成多少段。</translation>
</message>
<message>
<source>How many rows to draw.</source>
<translation>要生成多少行。</translation>
</message>
<message>
<source>How many starting points to try for each K. More is slower and may fit better.</source>
<translation>每个 K 尝试多少个初始值。越多越慢，但可能拟合得更好。</translation>
</message>
<message>
<source>How much of each reduced class to keep: 1/3, 0.25, 25% or a row count such as 5000.</source>
<translation>每个被削减的类别保留多少：1/3、0.25、25%，或 5000 这样的行数。</translation>
</message>
<message>
<source>How the cells are compared.</source>
<translation>如何比较单元格。</translation>
</message>
<message>
<source>How the file stores its characters, such as utf-8, gbk or cp1252.</source>
<translation>文件存储字符的方式，如 utf-8、gbk 或 cp1252。</translation>
</message>
<message>
<source>How the fit improved at each iteration.</source>
<translation>每次迭代后拟合的改善情况。</translation>
</message>
<message>
<source>How the number of clusters was chosen.</source>
<translation>簇的数量是如何选定的。</translation>
</message>
<message>
<source>Identical rows link too many subjects to keep them on one side of a split.</source>
<translation>相同的行把太多个体连在一起，无法把它们都留在划分的同一侧。</translation>
</message>
<message>
<source>Imbalanced classes</source>
<translation>不平衡的类别</translation>
</message>
<message>
<source>Import pasted cells</source>
<translation>导入粘贴的单元格</translation>
</message>
<message>
<source>Import settings</source>
<translation>导入设置</translation>
</message>
<message>
<source>Import settings…</source>
<translation>导入设置…</translation>
</message>
<message>
<source>Import “{name}”</source>
<translation>导入“{name}”</translation>
</message>
<message>
<source>In a table this long, distances of numbers are close estimates.</source>
<translation>表格很长，因此数值列的距离是较准确的估计值。</translation>
</message>
<message>
<source>In column “{name}”, values that differ only in letter case, spacing or a full stop, such as {values}, count as one. They are exported as written.</source>
<translation>“{name}”列中仅大小写、空格或句点不同的值（如 {values}）被视为同一个值，导出时保持原样。</translation>
</message>
<message>
<source>In cross-validation</source>
<translation>交叉验证</translation>
</message>
<message>
<source>In the file</source>
<translation>文件中</translation>
</message>
<message>
<source>In the files joined end to end</source>
<translation>在首尾相接的各文件中</translation>
</message>
<message>
<source>In the original, and in the new file.</source>
<translation>分别在原始数据和新文件中的占比。</translation>
</message>
<message>
<source>In the plots</source>
<translation>图形操作</translation>
</message>
<message>
<source>In use</source>
<translation>正在使用</translation>
</message>
<message>
<source>In “{name}”</source>
<translation>在“{name}”中</translation>
</message>
<message>
<source>Is not</source>
<translation>不是</translation>
</message>
<message>
<source>Is the sample good?</source>
<translation>样本质量如何？</translation>
</message>
<message>
<source>Is “{name}”</source>
<translation>是“{name}”</translation>
</message>
<message>
<source>It finds {recall:.0%} of them, and {precision:.0%} of its flags are right.</source>
<translation>找出了该类别 {recall:.0%} 的行；判为是的行中 {precision:.0%} 正确。</translation>
</message>
<message>
<source>It flags no row.</source>
<translation>没有任何行被判为是。</translation>
</message>
<message>
<source>It is not clear which column holds the classes. Name it with --label:
{choices}</source>
<translation>无法确定哪一列是类别列。请用 --label 指定：
{choices}</translation>
</message>
<message>
<source>It separates thousands</source>
<translation>它是千位分隔符</translation>
</message>
<message>
<source>Iteration</source>
<translation>迭代次数</translation>
</message>
<message>
<source>Iteration limit</source>
<translation>迭代上限</translation>
</message>
<message>
<source>Its scale is logarithmic, which spreads out the rows that would crowd together.</source>
<translation>它采用对数刻度，可使挤在一起的行散开。</translation>
</message>
<message>
<source>K = {k}, covariance: {family}. Log-likelihood {likelihood:,.2f}, BIC {bic:,.2f}, AIC {aic:,.2f}, ICL {icl:,.2f}.</source>
<translation>K = {k}，协方差：{family}。对数似然 {likelihood:,.2f}，BIC {bic:,.2f}，AIC {aic:,.2f}，ICL {icl:,.2f}。</translation>
</message>
<message>
<source>K = {sizes} scored better only by giving a few repeated rows a cluster of their own, and {count:was|were} passed over.</source>
<translation>K = {sizes} 得分更好，只是因为让少数重复的行单独成簇，因此未被采用。</translation>
</message>
<message>
<source>K is fixed at {k}.</source>
<translation>K 固定为 {k}。</translation>
</message>
<message>
<source>Keep</source>
<translation>保留</translation>
</message>
<message>
<source>Keep every row that meets any such condition. These rows count towards the amount.</source>
<translation>保留符合任一此类条件的所有行。这些行计入保留量。</translation>
</message>
<message>
<source>Keep or remove all of a subject's rows together, as near to the amount as that allows.</source>
<translation>同一个体的所有行一同保留或一同移除，并尽量接近保留量。</translation>
</message>
<message>
<source>Keep that many</source>
<translation>保留这么多行</translation>
</message>
<message>
<source>Keep the shape</source>
<translation>保持形状</translation>
</message>
<message>
<source>Keep the shape (matched) picks the rows closest to the original. Train a classifier (informative) keeps more of the rows that resemble other classes. Random draws within each stratum. Classic does too, but rounds each stratum down.</source>
<translation>“保持形状”选取最接近原始数据的行。“训练分类器”更多地保留与其他类别相似的行。“随机”在每层内随机抽取。“经典”也是如此，但每层的行数向下取整。</translation>
</message>
<message>
<source>Keep them apart</source>
<translation>区分它们</translation>
</message>
<message>
<source>Keep these rows, and choose the others around them.</source>
<translation>保留这些行，并在此基础上选取其余的行。</translation>
</message>
<message>
<source>Keep whole subjects</source>
<translation>按个体整体保留</translation>
</message>
<message>
<source>Keeping whole subjects needs a subject column, and none was found. Name one.</source>
<translation>按个体整体保留需要个体列，但没有找到。请指定一列。</translation>
</message>
<message>
<source>Kept</source>
<translation>保留</translation>
</message>
<message>
<source>Kept 1 in {count:,.0f}</source>
<translation>每 {count:,.0f} 行保留 1 行</translation>
</message>
<message>
<source>Kept 1 in {low:,.0f}–{high:,.0f}</source>
<translation>每 {low:,.0f}–{high:,.0f} 行保留 1 行</translation>
</message>
<message>
<source>Kept now</source>
<translation>当前保留</translation>
</message>
<message>
<source>Kept or removed</source>
<translation>保留或移除</translation>
</message>
<message>
<source>Kept rows</source>
<translation>保留的行</translation>
</message>
<message>
<source>Kind</source>
<translation>类型</translation>
</message>
<message>
<source>LIBSVM file</source>
<translation>LIBSVM 文件</translation>
</message>
<message>
<source>LIBSVM files have no place for {names}, so they are in a comment at the end of each line.</source>
<translation>LIBSVM 文件无处存放 {names}，因此它们写在每行末尾的注释中。</translation>
</message>
<message>
<source>Leave these rows out of the fit, the sample, the check and the test set.</source>
<translation>这些行不参与拟合、抽样和检验，也不进入测试集。</translation>
</message>
<message>
<source>Left title</source>
<translation>左图标题</translation>
</message>
<message>
<source>Legend</source>
<translation>图例</translation>
</message>
<message>
<source>Less likely than 999 in 1,000 of the original's rows.</source>
<translation>似然低于原始数据中 99.9% 的行。</translation>
</message>
<message>
<source>Light</source>
<translation>浅色</translation>
</message>
<message>
<source>Line {line:,} (“{text}”) looks like units or a second header, and is left out.</source>
<translation>第 {line:,} 行（“{text}”）像是单位或第二行表头，已略去。</translation>
</message>
<message>
<source>Line {line:,} has fewer than {width:,} cells, and with spaces between the cells there is no telling which are missing. Write ? for a missing cell, or check the import settings.</source>
<translation>第 {line:,} 行的单元格少于 {width:,} 个，而用空格分隔时无法判断缺少哪些。请用 ? 表示缺失的单元格，或检查导入设置。</translation>
</message>
<message>
<source>Line {line:,} has {found:,} cells, but the table has {width:,} {width:column|columns}: “{text}”. Check the separator and the rows to skip, or put quotation marks round a cell that holds the separator.</source>
<translation>第 {line:,} 行有 {found:,} 个单元格，但表格有 {width:,} 列：“{text}”。请检查分隔符和要跳过的行数，或给含有分隔符的单元格加上引号。</translation>
</message>
<message>
<source>Line {line:,} is longer than the limit of {limit} MB.</source>
<translation>第 {line:,} 行超过了 {limit} MB 的上限。</translation>
</message>
<message>
<source>Line {line:,} is not a whole sparse row of this file's columns.</source>
<translation>第 {line:,} 行不是与此文件各列相符的完整稀疏行。</translation>
</message>
<message>
<source>Line {line:,} is not an ARFF or KEEL declaration that Gaussieve knows: {text}</source>
<translation>第 {line:,} 行不是 Gaussieve 能识别的 ARFF 或 KEEL 声明：{text}</translation>
</message>
<message>
<source>Line {line:,} of “{name}” is not {encoding} text. Choose the file's encoding, such as utf-8, gbk or cp1252.</source>
<translation>“{name}”的第 {line:,} 行不是 {encoding} 文本。请选择文件的编码，如 utf-8、gbk 或 cp1252。</translation>
</message>
<message>
<source>Line {line:,} opens a quotation mark that is not closed at the end of its cell: {text}</source>
<translation>第 {line:,} 行的引号在单元格结束时没有闭合：{text}</translation>
</message>
<message>
<source>Lines of equal density of the mixture, around stated shares of the rows.</source>
<translation>混合模型的等密度线，分别包含所标比例的行。</translation>
</message>
<message>
<source>List only the columns whose name holds this text.</source>
<translation>只列出名称中含有此文本的列。</translation>
</message>
<message>
<source>List the rows of one cluster.</source>
<translation>列出某一簇的行。</translation>
</message>
<message>
<source>List the rows whose posterior lies in this range.</source>
<translation>列出后验概率在此范围内的行。</translation>
</message>
<message>
<source>Log</source>
<translation>对数</translation>
</message>
<message>
<source>Log-likelihood per row</source>
<translation>每行对数似然</translation>
</message>
<message>
<source>Logarithmic X axis</source>
<translation>对数 X 轴</translation>
</message>
<message>
<source>Logarithmic Y axis</source>
<translation>对数 Y 轴</translation>
</message>
<message>
<source>Logarithmic Z axis</source>
<translation>对数 Z 轴</translation>
</message>
<message>
<source>Logarithmic axes spread out skewed values, zero and negative ones too.</source>
<translation>对数坐标轴可使偏态的值散开，也适用于零和负值。</translation>
</message>
<message>
<source>Logistic regression</source>
<translation>逻辑回归</translation>
</message>
<message>
<source>Lost {share:.0%} of its variance</source>
<translation>方差损失了 {share:.0%}</translation>
</message>
<message>
<source>Lowest posterior</source>
<translation>后验概率下限</translation>
</message>
<message>
<source>MATLAB file</source>
<translation>MATLAB 文件</translation>
</message>
<message>
<source>MIT licence. Built on Qt for Python (LGPL), pyqtgraph, NumPy, Numba, Polars and scikit-learn.</source>
<translation>MIT 许可证。基于 Qt for Python（LGPL）、pyqtgraph、NumPy、Numba、Polars 和 scikit-learn 构建。</translation>
</message>
<message>
<source>Made</source>
<translation>合成</translation>
</message>
<message>
<source>Made row {number:,}</source>
<translation>合成行 {number:,}</translation>
</message>
<message>
<source>Made rows ({count:,})</source>
<translation>合成行（{count:,}）</translation>
</message>
<message>
<source>Make that change again.</source>
<translation>重新应用该更改。</translation>
</message>
<message>
<source>Making rows…</source>
<translation>正在生成合成行…</translation>
</message>
<message>
<source>Mean</source>
<translation>均值</translation>
</message>
<message>
<source>Mean after</source>
<translation>抽样后均值</translation>
</message>
<message>
<source>Mean before</source>
<translation>抽样前均值</translation>
</message>
<message>
<source>Mean ± standard deviation, and the mean's shift in the original's standard deviations.</source>
<translation>均值 ± 标准差，以及均值的偏移（以原始数据的标准差为单位）。</translation>
</message>
<message>
<source>Mean,
before → after</source>
<translation>均值
抽样前 → 后</translation>
</message>
<message>
<source>Means and variances</source>
<translation>均值和方差</translation>
</message>
<message>
<source>Means by cluster</source>
<translation>各簇的均值</translation>
</message>
<message>
<source>Measured with its weights: {verdict}</source>
<translation>加权测量：{verdict}</translation>
</message>
<message>
<source>Memory</source>
<translation>内存</translation>
</message>
<message>
<source>Merge them</source>
<translation>合并它们</translation>
</message>
<message>
<source>Method</source>
<translation>方法</translation>
</message>
<message>
<source>Methods</source>
<translation>方法</translation>
</message>
<message>
<source>Minority class “{name}”, {done} of {folds} folds</source>
<translation>少数类“{name}”，已完成 {done}/{folds} 折</translation>
</message>
<message>
<source>Missing</source>
<translation>缺失</translation>
</message>
<message>
<source>Missing cells in these rows: {count:,}.</source>
<translation>这些行中的缺失单元格：{count:,} 个。</translation>
</message>
<message>
<source>Missing values</source>
<translation>缺失值</translation>
</message>
<message>
<source>Missing,
before → after</source>
<translation>缺失
抽样前 → 后</translation>
</message>
<message>
<source>Mixture</source>
<translation>混合模型</translation>
</message>
<message>
<source>Model all</source>
<translation>全部建模</translation>
</message>
<message>
<source>Model choice</source>
<translation>模型选择</translation>
</message>
<message>
<source>Model every listed column.</source>
<translation>让列出的所有列参与建模。</translation>
</message>
<message>
<source>Model none</source>
<translation>全不建模</translation>
</message>
<message>
<source>Model none of the listed columns.</source>
<translation>列出的列都不参与建模。</translation>
</message>
<message>
<source>Modelled</source>
<translation>参与建模</translation>
</message>
<message>
<source>More columns</source>
<translation>更多列</translation>
</message>
<message>
<source>More sizes are on their way…</source>
<translation>正在尝试更多行数…</translation>
</message>
<message>
<source>More spellings of a missing cell, such as -999. Such cells are exported as written.</source>
<translation>缺失单元格的其他写法，如 -999。这些单元格导出时保持原样。</translation>
</message>
<message>
<source>Mostly: take care with {count:,} {count:column|columns}.</source>
<translation>总体良好，但有 {count:,} 列需要留意。</translation>
</message>
<message>
<source>Name</source>
<translation>名称</translation>
</message>
<message>
<source>Name either a file or an example, not both.</source>
<translation>文件和示例只能指定其中一个。</translation>
</message>
<message>
<source>Name the file to read.</source>
<translation>请指定要读取的文件。</translation>
</message>
<message>
<source>Name the file to write, with -o OUT.csv.</source>
<translation>请用 -o OUT.csv 指定要写入的文件。</translation>
</message>
<message>
<source>Names for clusters, such as 1=savers,2=spenders. With several classes, write no:1=savers.</source>
<translation>各簇的名称，例如 1=储蓄型,2=消费型。有多个类别时写作“类别:1=储蓄型”。</translation>
</message>
<message>
<source>Name…</source>
<translation>命名…</translation>
</message>
<message>
<source>New rows</source>
<translation>新行</translation>
</message>
<message>
<source>New rows (now)</source>
<translation>新行（新数据）</translation>
</message>
<message>
<source>No</source>
<translation>否</translation>
</message>
<message>
<source>No apostrophe before text that a spreadsheet would run. For files that only programs read.</source>
<translation>不在会被电子表格执行的文本前加撇号。适用于只供程序读取的文件。</translation>
</message>
<message>
<source>No class</source>
<translation>没有类别列</translation>
</message>
<message>
<source>No column can be modelled, so rows are kept evenly through the table.</source>
<translation>没有可建模的列，因此在整个表中均匀地保留行。</translation>
</message>
<message>
<source>No row meets the rule “{rule}”.</source>
<translation>没有任何行符合规则“{rule}”。</translation>
</message>
<message>
<source>No rows are removed, because the amount to keep covers them all.</source>
<translation>保留量已涵盖所有行，因此没有移除任何行。</translation>
</message>
<message>
<source>No rows of data are left. Check the encoding, the header and the rows to skip.</source>
<translation>没有剩下任何数据行。请检查编码、表头和要跳过的行数。</translation>
</message>
<message>
<source>No rows were removed, so there are none to export.</source>
<translation>没有移除任何行，因此无行可导出。</translation>
</message>
<message>
<source>No size up to {rows:,} rows is enough: the nearest loses {loss:.1%}, and {tolerance:.3g}% is acceptable. Keep more rows than that, or accept a larger loss.</source>
<translation>{rows:,} 行以内都不够：最接近的也损失 {loss:.1%}，而可接受的损失为 {tolerance:.3g}%。请保留更多的行，或接受更大的损失。</translation>
</message>
<message>
<source>None chosen</source>
<translation>未选择</translation>
</message>
<message>
<source>Not flagged</source>
<translation>判为否</translation>
</message>
<message>
<source>Not measured, because that takes a while on so large a table. Run the classifier check and write the report again, or use “gaussieve check” with --report.</source>
<translation>未测量，因为表格很大，测量比较耗时。请运行分类器检验后重新生成报告，或使用“gaussieve check”并加上 --report。</translation>
</message>
<message>
<source>Not measured. {reason}</source>
<translation>未测量。{reason}</translation>
</message>
<message>
<source>Notes</source>
<translation>说明</translation>
</message>
<message>
<source>Now</source>
<translation>新数据</translation>
</message>
<message>
<source>NumPy array</source>
<translation>NumPy 数组</translation>
</message>
<message>
<source>Number</source>
<translation>数值</translation>
</message>
<message>
<source>Observed share</source>
<translation>实际比例</translation>
</message>
<message>
<source>Of the {rows:,} {rows:row|rows} in “{name}”, {kept:,} {kept:was|were} kept ({share:.1%}). They are real rows, unchanged.</source>
<translation>“{name}”共 {rows:,} 行，保留了 {kept:,} 行（{share:.1%}）。它们都是未经改动的真实行。</translation>
</message>
<message>
<source>On the test set</source>
<translation>测试集</translation>
</message>
<message>
<source>One column</source>
<translation>单栏</translation>
</message>
<message>
<source>One file per cluster</source>
<translation>每个簇一个文件</translation>
</message>
<message>
<source>One number for each column, such as 1 2.</source>
<translation>每列一个数，例如 1 2。</translation>
</message>
<message>
<source>One “{name}” has {share:.0%} of the rows. It is not split, so the parts are uneven.</source>
<translation>某一个“{name}”占了 {share:.0%} 的行。它不会被拆分，因此各部分大小不均。</translation>
</message>
<message>
<source>Only a table that was read from a LIBSVM file can be exported as one.</source>
<translation>只有从 LIBSVM 文件读取的表格才能导出为 LIBSVM 文件。</translation>
</message>
<message>
<source>Only delimited text and Parquet files can be read as one table, and “{name}” is neither.</source>
<translation>只有分隔符文本和 Parquet 文件才能作为一个表格读取，而“{name}”两者都不是。</translation>
</message>
<message>
<source>Only exported</source>
<translation>仅导出</translation>
</message>
<message>
<source>Only roughly: a column’s distribution is off by {error:.1%}. Keep more rows.</source>
<translation>仅大致相符：有一列的分布偏差达 {error:.1%}。请保留更多的行。</translation>
</message>
<message>
<source>Only rows that meet all of these were used: {rules}.</source>
<translation>只使用了符合以下全部条件的行：{rules}。</translation>
</message>
<message>
<source>Only the folder's {ending} files are read, not {names}.</source>
<translation>只读取了文件夹中的 {ending} 文件，未读取 {names}。</translation>
</message>
<message>
<source>Open</source>
<translation>打开</translation>
</message>
<message>
<source>Open &amp;Recent</source>
<translation>最近打开(&amp;R)</translation>
</message>
<message>
<source>Open a &amp;Folder…</source>
<translation>打开文件夹(&amp;F)…</translation>
</message>
<message>
<source>Open a built-in table.</source>
<translation>打开内置的表格。</translation>
</message>
<message>
<source>Open a folder</source>
<translation>打开文件夹</translation>
</message>
<message>
<source>Open a folder of files with the same columns as one table.</source>
<translation>把文件夹中列相同的多个文件作为一个表格打开。</translation>
</message>
<message>
<source>Open a table or a saved analysis.</source>
<translation>打开表格或已保存的分析。</translation>
</message>
<message>
<source>Open a table, drop it on the window or paste cells. The analysis starts at once. If the file is read wrongly, use File ▸ Import Settings.</source>
<translation>打开表格、把文件拖到窗口上，或粘贴单元格，分析会立即开始。如果文件读取有误，请使用“文件 ▸ 导入设置”。</translation>
</message>
<message>
<source>Open a table…</source>
<translation>打开表格…</translation>
</message>
<message>
<source>Open another file…</source>
<translation>打开其他文件…</translation>
</message>
<message>
<source>Open cells copied from a spreadsheet.</source>
<translation>打开从电子表格复制的单元格。</translation>
</message>
<message>
<source>Open it</source>
<translation>打开</translation>
</message>
<message>
<source>Open this example.</source>
<translation>打开此示例。</translation>
</message>
<message>
<source>Original mixture</source>
<translation>原始混合模型</translation>
</message>
<message>
<source>Other classes</source>
<translation>其他类别</translation>
</message>
<message>
<source>Other values</source>
<translation>其他值</translation>
</message>
<message>
<source>Out of date</source>
<translation>已过期</translation>
</message>
<message>
<source>Outline each cluster and mark its centre.</source>
<translation>画出每个簇的轮廓并标出中心。</translation>
</message>
<message>
<source>Outlined then, and filled now.</source>
<translation>空心为原数据，实心为新数据。</translation>
</message>
<message>
<source>PDF document</source>
<translation>PDF 文档</translation>
</message>
<message>
<source>PNG image</source>
<translation>PNG 图像</translation>
</message>
<message>
<source>Page {number} of {count}</source>
<translation>第 {number} 页，共 {count} 页</translation>
</message>
<message>
<source>Parquet and text files cannot be read as one table. Choose files of one kind.</source>
<translation>Parquet 文件和文本文件不能作为一个表格读取。请选择同一类型的文件。</translation>
</message>
<message>
<source>Parquet file</source>
<translation>Parquet 文件</translation>
</message>
<message>
<source>Parts</source>
<translation>分组方式</translation>
</message>
<message>
<source>Paste</source>
<translation>粘贴</translation>
</message>
<message>
<source>Pasted cells</source>
<translation>粘贴的单元格</translation>
</message>
<message>
<source>Plot the axes that best separate the clusters, the principal components, or any columns.</source>
<translation>按最能分开各簇的轴、主成分或任意列绘图。</translation>
</message>
<message>
<source>Point</source>
<translation>句点</translation>
</message>
<message>
<source>Posterior</source>
<translation>后验概率</translation>
</message>
<message>
<source>Posterior
{low:g}–{high:g}</source>
<translation>后验概率
{low:g}–{high:g}</translation>
</message>
<message>
<source>Posterior {low:g} to {high:g}</source>
<translation>后验概率 {low:g} 至 {high:g}</translation>
</message>
<message>
<source>Precision</source>
<translation>精确率</translation>
</message>
<message>
<source>Precision and recall</source>
<translation>精确率与召回率</translation>
</message>
<message>
<source>Predicted probability</source>
<translation>预测概率</translation>
</message>
<message>
<source>Preparing the calculations for this computer. This happens once…</source>
<translation>正在为这台计算机准备计算程序，只需进行一次…</translation>
</message>
<message>
<source>Preparing the plots…</source>
<translation>正在准备图形…</translation>
</message>
<message>
<source>Preparing to fit</source>
<translation>正在准备拟合</translation>
</message>
<message>
<source>Preview</source>
<translation>预览</translation>
</message>
<message>
<source>Preview…</source>
<translation>预览…</translation>
</message>
<message>
<source>Principal component {number} ({share:.0%})</source>
<translation>主成分 {number}（{share:.0%}）</translation>
</message>
<message>
<source>Principal components</source>
<translation>主成分</translation>
</message>
<message>
<source>Profiles</source>
<translation>簇画像</translation>
</message>
<message>
<source>Progress</source>
<translation>进度</translation>
</message>
<message>
<source>Put every setting back to its default.</source>
<translation>把所有设置恢复为默认值。</translation>
</message>
<message>
<source>Put spaces between numbers. A covariance is one variance for each column, or a whole matrix with “;” between its rows.</source>
<translation>数字之间用空格分隔。协方差可以是每列一个方差，也可以是完整的矩阵，矩阵各行之间用“;”分隔。</translation>
</message>
<message>
<source>Putting the columns on one scale</source>
<translation>正在统一各列的尺度</translation>
</message>
<message>
<source>Quality against the number of rows kept.</source>
<translation>质量随保留行数的变化。</translation>
</message>
<message>
<source>Quick &amp;Guide</source>
<translation>快速指南(&amp;G)</translation>
</message>
<message>
<source>Quick guide</source>
<translation>快速指南</translation>
</message>
<message>
<source>R file</source>
<translation>R 文件</translation>
</message>
<message>
<source>ROC AUC</source>
<translation>ROC AUC</translation>
</message>
<message>
<source>Random</source>
<translation>随机</translation>
</message>
<message>
<source>Random clusters</source>
<translation>随机簇</translation>
</message>
<message>
<source>Random sample</source>
<translation>随机样本</translation>
</message>
<message>
<source>Ranges</source>
<translation>段数</translation>
</message>
<message>
<source>Rare classes</source>
<translation>少数类</translation>
</message>
<message>
<source>Ratio</source>
<translation>类别比</translation>
</message>
<message>
<source>Read as categories</source>
<translation>按分类读取</translation>
</message>
<message>
<source>Read as numbers</source>
<translation>按数值读取</translation>
</message>
<message>
<source>Read as text</source>
<translation>按文本读取</translation>
</message>
<message>
<source>Read columns as number, category, date or text, such as zip=category.</source>
<translation>把列按数值、分类、日期或文本读取，例如 zip=category。</translation>
</message>
<message>
<source>Read “{name}”</source>
<translation>读取“{name}”</translation>
</message>
<message>
<source>Reading the rest…</source>
<translation>正在读取其余部分…</translation>
</message>
<message>
<source>Reading the table</source>
<translation>正在读取表格</translation>
</message>
<message>
<source>Recall</source>
<translation>召回率</translation>
</message>
<message>
<source>Recent files</source>
<translation>最近的文件</translation>
</message>
<message>
<source>Redo</source>
<translation>重做</translation>
</message>
<message>
<source>Reduce the whole table, with no class protected.</source>
<translation>削减整个表，不保护任何类别。</translation>
</message>
<message>
<source>Refining K = {k}</source>
<translation>正在细化 K = {k}</translation>
</message>
<message>
<source>Regularisation</source>
<translation>正则化</translation>
</message>
<message>
<source>Regularise automatically</source>
<translation>自动正则化</translation>
</message>
<message>
<source>Remarks</source>
<translation>备注</translation>
</message>
<message>
<source>Remove</source>
<translation>移除</translation>
</message>
<message>
<source>Remove the rule</source>
<translation>移除规则</translation>
</message>
<message>
<source>Remove this cluster.</source>
<translation>移除此簇。</translation>
</message>
<message>
<source>Removed</source>
<translation>移除</translation>
</message>
<message>
<source>Removed rows</source>
<translation>移除的行</translation>
</message>
<message>
<source>Repeating real rows</source>
<translation>重复真实行</translation>
</message>
<message>
<source>Repor&amp;t…</source>
<translation>报告(&amp;T)…</translation>
</message>
<message>
<source>Report</source>
<translation>报告</translation>
</message>
<message>
<source>Reset</source>
<translation>重置</translation>
</message>
<message>
<source>Reset to &amp;Defaults</source>
<translation>恢复默认设置(&amp;D)</translation>
</message>
<message>
<source>Reset to defaults</source>
<translation>恢复默认设置</translation>
</message>
<message>
<source>Reset view</source>
<translation>复位视图</translation>
</message>
<message>
<source>Resolution</source>
<translation>分辨率</translation>
</message>
<message>
<source>Restarts</source>
<translation>重启次数</translation>
</message>
<message>
<source>Result</source>
<translation>结果</translation>
</message>
<message>
<source>Right title</source>
<translation>右图标题</translation>
</message>
<message>
<source>Role</source>
<translation>角色</translation>
</message>
<message>
<source>Row</source>
<translation>行号</translation>
</message>
<message>
<source>Row {number:,}</source>
<translation>第 {number:,} 行</translation>
</message>
<message>
<source>Rows</source>
<translation>数据行</translation>
</message>
<message>
<source>Rows are kept at different rates within a class, so the correction holds only on average. Training with the column weight needs no correction.</source>
<translation>同一类别内各行的保留比例不同，因此校正只在平均意义上成立。用 weight 列加权训练则无需校正。</translation>
</message>
<message>
<source>Rows before and after. Click a figure under After and type a count or a share.</source>
<translation>抽样前后的行数。单击“抽样后”下的数字，可输入行数或比例。</translation>
</message>
<message>
<source>Rows by their true class and their prediction.</source>
<translation>按真实类别和预测结果统计的行数。</translation>
</message>
<message>
<source>Rows drawn: {before:,} before, {after:,} after</source>
<translation>绘出的行数：抽样前 {before:,}，抽样后 {after:,}</translation>
</message>
<message>
<source>Rows in each cluster, before → after</source>
<translation>各簇的行数：抽样前 → 抽样后</translation>
</message>
<message>
<source>Rows kept</source>
<translation>保留的行数</translation>
</message>
<message>
<source>Rows kept of {names}</source>
<translation>{names} 保留的行数</translation>
</message>
<message>
<source>Rows now</source>
<translation>新数据行数</translation>
</message>
<message>
<source>Rows of all test folds</source>
<translation>所有测试折的行</translation>
</message>
<message>
<source>Rows of the test set</source>
<translation>测试集的行</translation>
</message>
<message>
<source>Rows per cluster and band, before → after</source>
<translation>各簇、各区间的行数：抽样前 → 抽样后</translation>
</message>
<message>
<source>Rows that fit no cluster</source>
<translation>不属于任何簇的行</translation>
</message>
<message>
<source>Rows that meet any of these were always kept: {rules}.</source>
<translation>符合以下任一条件的行始终保留：{rules}。</translation>
</message>
<message>
<source>Rows that were picked by hand belong to the saved data, so those rules are dropped.</source>
<translation>手动选中的行属于保存时的数据，因此这些规则已被去掉。</translation>
</message>
<message>
<source>Rows to skip</source>
<translation>跳过的行数</translation>
</message>
<message>
<source>Rows were stratified by their most probable component and by its posterior probability (band edges: {edges}).</source>
<translation>各行按其最可能的簇及相应的后验概率分层（区间边界：{edges}）。</translation>
</message>
<message>
<source>Rows with the same “{name}” were never split between training and testing.</source>
<translation>“{name}”相同的行从未被拆分到训练和测试两侧。</translation>
</message>
<message>
<source>Rows: {before:,} before, {after:,} after</source>
<translation>行数：抽样前 {before:,}，抽样后 {after:,}</translation>
</message>
<message>
<source>Rules</source>
<translation>规则</translation>
</message>
<message>
<source>Rules ({count})</source>
<translation>规则（{count}）</translation>
</message>
<message>
<source>Run again</source>
<translation>重新运行</translation>
</message>
<message>
<source>Run the check</source>
<translation>运行检验</translation>
</message>
<message>
<source>SAS file</source>
<translation>SAS 文件</translation>
</message>
<message>
<source>SPSS file</source>
<translation>SPSS 文件</translation>
</message>
<message>
<source>SVG drawing</source>
<translation>SVG 矢量图</translation>
</message>
<message>
<source>Same as the original</source>
<translation>与原始数据相同</translation>
</message>
<message>
<source>Sample</source>
<translation>抽样</translation>
</message>
<message>
<source>Save</source>
<translation>保存</translation>
</message>
<message>
<source>Save P&amp;lot…</source>
<translation>保存图形(&amp;L)…</translation>
</message>
<message>
<source>Save analysis</source>
<translation>保存分析</translation>
</message>
<message>
<source>Save figure</source>
<translation>保存图形</translation>
</message>
<message>
<source>Save figure…</source>
<translation>保存图形…</translation>
</message>
<message>
<source>Save or copy both plots with their legend.</source>
<translation>保存或复制两幅图及其图例。</translation>
</message>
<message>
<source>Save the plot as PNG, SVG or PDF.</source>
<translation>把图形保存为 PNG、SVG 或 PDF。</translation>
</message>
<message>
<source>Save the settings and results, to reopen or repeat later.</source>
<translation>保存设置和结果，以便日后重新打开或重复运行。</translation>
</message>
<message>
<source>Saved analyses</source>
<translation>已保存的分析</translation>
</message>
<message>
<source>Saved analysis</source>
<translation>已保存的分析</translation>
</message>
<message>
<source>Saved analysis…</source>
<translation>已保存的分析…</translation>
</message>
<message>
<source>Saved the analysis as “{name}”.</source>
<translation>已把分析保存为“{name}”。</translation>
</message>
<message>
<source>Scored on</source>
<translation>评分数据</translation>
</message>
<message>
<source>Scores</source>
<translation>得分</translation>
</message>
<message>
<source>Scroll through the columns.</source>
<translation>滚动查看各列。</translation>
</message>
<message>
<source>Search the four covariance families, and use the best.</source>
<translation>搜索四种协方差类型并使用最佳的一种。</translation>
</message>
<message>
<source>Search {low} to {high}</source>
<translation>搜索 {low} 至 {high}</translation>
</message>
<message>
<source>See and change each column's kind and role.</source>
<translation>查看并修改每一列的类型和角色。</translation>
</message>
<message>
<source>Seed</source>
<translation>随机种子</translation>
</message>
<message>
<source>Select</source>
<translation>框选</translation>
</message>
<message>
<source>Select the rows in view</source>
<translation>选中视图内的行</translation>
</message>
<message>
<source>Selected in the plot</source>
<translation>图中选中的行</translation>
</message>
<message>
<source>Selecting rows…</source>
<translation>正在选择行…</translation>
</message>
<message>
<source>Semicolon</source>
<translation>分号</translation>
</message>
<message>
<source>Send these with a bug report.</source>
<translation>报告问题时请附上这些信息。</translation>
</message>
<message>
<source>Separate several values with commas.</source>
<translation>多个值用逗号分隔。</translation>
</message>
<message>
<source>Separate them with spaces.</source>
<translation>用空格分隔。</translation>
</message>
<message>
<source>Separating axis {number}</source>
<translation>分离轴 {number}</translation>
</message>
<message>
<source>Separator</source>
<translation>分隔符</translation>
</message>
<message>
<source>Setting</source>
<translation>设置项</translation>
</message>
<message>
<source>Share</source>
<translation>占比</translation>
</message>
<message>
<source>Share kept</source>
<translation>保留比例</translation>
</message>
<message>
<source>Share of rows, %</source>
<translation>行占比（%）</translation>
</message>
<message>
<source>Share to keep</source>
<translation>保留比例</translation>
</message>
<message>
<source>Shared diagonal</source>
<translation>共享对角</translation>
</message>
<message>
<source>Shared full</source>
<translation>共享完全</translation>
</message>
<message>
<source>Sheet</source>
<translation>工作表</translation>
</message>
<message>
<source>Sheet “{name}” has no rows of data. Choose another sheet.</source>
<translation>工作表“{name}”没有数据行。请选择其他工作表。</translation>
</message>
<message>
<source>Sheet “{name}” reaches to row {rows:,} and column {columns:,}, which is too large to read. In Excel, press Ctrl+End to find any stray cell, and delete it.</source>
<translation>工作表“{name}”延伸到第 {rows:,} 行、第 {columns:,} 列，太大而无法读取。请在 Excel 中按 Ctrl+End 找到多余的单元格并删除。</translation>
</message>
<message>
<source>Sheet “{name}” was read. The workbook also has {others}.</source>
<translation>已读取工作表“{name}”。工作簿中还有 {others}。</translation>
</message>
<message>
<source>Shift, in SDs</source>
<translation>偏移（标准差）</translation>
</message>
<message>
<source>Show</source>
<translation>显示</translation>
</message>
<message>
<source>Show every row</source>
<translation>显示所有行</translation>
</message>
<message>
<source>Show or hide the settings that are rarely needed.</source>
<translation>显示或隐藏不常用的设置。</translation>
</message>
<message>
<source>Show the folder</source>
<translation>打开文件夹</translation>
</message>
<message>
<source>Show three axes. Drag to rotate them.</source>
<translation>显示三个坐标轴，拖动可旋转。</translation>
</message>
<message>
<source>Size</source>
<translation>大小</translation>
</message>
<message>
<source>Sizes</source>
<translation>样本行数</translation>
</message>
<message>
<source>Some preferences were damaged, and are back at their defaults.</source>
<translation>部分偏好设置已损坏，已恢复为默认值。</translation>
</message>
<message>
<source>Some rows drawn from these clusters.</source>
<translation>从这些簇生成的部分行。</translation>
</message>
<message>
<source>Something went wrong</source>
<translation>出错了</translation>
</message>
<message>
<source>Source</source>
<translation>来源</translation>
</message>
<message>
<source>Source and settings</source>
<translation>来源和设置</translation>
</message>
<message>
<source>Spaces</source>
<translation>空格</translation>
</message>
<message>
<source>Standard CSV</source>
<translation>标准 CSV</translation>
</message>
<message>
<source>Standard CSV, UTF-8</source>
<translation>标准 CSV，UTF-8</translation>
</message>
<message>
<source>Start at the top</source>
<translation>从第一行开始</translation>
</message>
<message>
<source>Stata file</source>
<translation>Stata 文件</translation>
</message>
<message>
<source>Stop the running job (Esc).</source>
<translation>停止当前任务（Esc）。</translation>
</message>
<message>
<source>Strata</source>
<translation>各层</translation>
</message>
<message>
<source>Style</source>
<translation>样式</translation>
</message>
<message>
<source>Subject</source>
<translation>个体</translation>
</message>
<message>
<source>Such as -999</source>
<translation>例如 -999</translation>
</message>
<message>
<source>Tab</source>
<translation>制表符</translation>
</message>
<message>
<source>Tables</source>
<translation>表格</translation>
</message>
<message>
<source>Tables and saved analyses</source>
<translation>表格和已保存的分析</translation>
</message>
<message>
<source>Take back the last change of settings.</source>
<translation>撤销上一次设置更改。</translation>
</message>
<message>
<source>Test on new subjects</source>
<translation>在新个体上测试</translation>
</message>
<message>
<source>Test rows flagged at a probability of 0.5, after training on this sample</source>
<translation>用此样本训练后，以概率 0.5 为阈值对测试行的判定</translation>
</message>
<message>
<source>Test set</source>
<translation>测试集</translation>
</message>
<message>
<source>Testing</source>
<translation>测试</translation>
</message>
<message>
<source>Text</source>
<translation>文本</translation>
</message>
<message>
<source>Text and lines stay sharp at any size.</source>
<translation>文字和线条在任何尺寸下都保持清晰。</translation>
</message>
<message>
<source>Text, written as the source is</source>
<translation>文本，格式与源文件相同</translation>
</message>
<message>
<source>The amounts hold inside each value of these columns. For a number column, price:5 makes five equal ranges, and age@18/65 cuts at those values.</source>
<translation>保留量在这些列的每个分组内分别适用。对于数值列，price:5 表示等距分成五段，age@18/65 表示在这些值处分段。</translation>
</message>
<message>
<source>The amounts hold within each value of {names}.</source>
<translation>保留量在 {names} 的每个分组内分别适用。</translation>
</message>
<message>
<source>The analysis has no mixture for {classes:class|classes} {names}, so {count:,} {count:row gets|rows get} no cluster. Only a class that is reduced has one.</source>
<translation>此分析没有类别 {names} 的混合模型，因此有 {count:,} 行未分配到簇。只有被削减的类别才有混合模型。</translation>
</message>
<message>
<source>The analysis used only the rows that met its rules. Here every row counts.</source>
<translation>原分析只使用了符合其规则的行，而这里计入所有行。</translation>
</message>
<message>
<source>The application menu entry is for Linux. Elsewhere, make a shortcut to the program.</source>
<translation>应用程序菜单项仅适用于 Linux。在其他系统上，请为程序创建快捷方式。</translation>
</message>
<message>
<source>The best K is the largest tried, as on most real tables. Read the clusters as useful strata, not natural groups. The sample does not need a wider search.</source>
<translation>最佳的 K 是尝试过的最大值，多数真实表格都是如此。请把各簇看作便于抽样的层，而不是天然的群体。抽样无需扩大搜索范围。</translation>
</message>
<message>
<source>The best K, {k}, is the largest tried. There may be more clusters.</source>
<translation>最佳的 K（{k}）是尝试过的最大值。可能还有更多的簇。</translation>
</message>
<message>
<source>The best K, {k}, is the smallest tried. Fewer clusters may do.</source>
<translation>最佳的 K（{k}）是尝试过的最小值。更少的簇也许就够了。</translation>
</message>
<message>
<source>The cell in row {row:,} of column “{name}” is longer than the limit of {limit:,} characters.</source>
<translation>“{name}”列第 {row:,} 行的单元格超过了 {limit:,} 个字符的上限。</translation>
</message>
<message>
<source>The class column “{column}” is empty. Choose another one, or none.</source>
<translation>类别列“{column}”是空的。请选择其他列，或不使用类别列。</translation>
</message>
<message>
<source>The class whose mixture is shown.</source>
<translation>显示哪个类别的混合模型。</translation>
</message>
<message>
<source>The classes that the amount to keep applies to.</source>
<translation>保留量所适用的类别。</translation>
</message>
<message>
<source>The classic method rounds each stratum down, and would keep none of these {size:,} rows. Keep more, or use another method.</source>
<translation>经典方法对每层向下取整，这 {size:,} 行将一行不留。请多保留一些，或改用其他方法。</translation>
</message>
<message>
<source>The classifier check needs a class column with at least two classes.</source>
<translation>分类器检验需要一个至少含两个类别的类别列。</translation>
</message>
<message>
<source>The classifier check needs at least one column of numbers or categories.</source>
<translation>分类器检验至少需要一个数值列或分类列。</translation>
</message>
<message>
<source>The classifier whose results are shown.</source>
<translation>显示哪个分类器的结果。</translation>
</message>
<message>
<source>The cluster in the original's mixture, and in the sample's.</source>
<translation>此簇在原始数据和样本各自的混合模型中的情况。</translation>
</message>
<message>
<source>The cluster in the original's mixture.</source>
<translation>此簇在原始数据的混合模型中的情况。</translation>
</message>
<message>
<source>The clusters' shape: tilted (full) or along the axes (diagonal), their own or shared.</source>
<translation>簇的形状：可倾斜（完全）或沿坐标轴（对角），各自独立或共享。</translation>
</message>
<message>
<source>The column on this axis: {axis}</source>
<translation>此坐标轴上的列：{axis}</translation>
</message>
<message>
<source>The column that names each row's class, or none to reduce the whole table.</source>
<translation>标明每行类别的列；选“无”则削减整个表。</translation>
</message>
<message>
<source>The column that the rule looks at.</source>
<translation>规则所针对的列。</translation>
</message>
<message>
<source>The column whose rows belong together, such as a patient's visits, or none. They are never split between training and testing.</source>
<translation>标明哪些行属于同一个体（如一位患者的多次就诊）的列，也可选“无”。这些行绝不会被拆分到训练和测试两侧。</translation>
</message>
<message>
<source>The column “{name}” gives each row’s class.</source>
<translation>各行的类别由“{name}”列给出。</translation>
</message>
<message>
<source>The columns say too little about the classes to tell which rows a classifier needs, so this sample keeps the shape.</source>
<translation>各列提供的类别信息太少，无法判断分类器需要哪些行，因此此样本改为保持形状。</translation>
</message>
<message>
<source>The columns that moved most</source>
<translation>变化最大的列</translation>
</message>
<message>
<source>The columns whose shape the sample should keep. Every column is exported.</source>
<translation>样本应保持其分布形状的列。所有列都会被导出。</translation>
</message>
<message>
<source>The data of this analysis has moved: there is no file at “{path}”.</source>
<translation>此分析的数据已被移动：“{path}”处没有文件。</translation>
</message>
<message>
<source>The details are also in {path}</source>
<translation>详细信息也保存在 {path}</translation>
</message>
<message>
<source>The disk is full: a table this large needs room for temporary files in “{folder}”. Nothing was changed. Free some space, or set the environment variable TMPDIR to a folder on a larger disk.</source>
<translation>磁盘已满：这么大的表格需要在“{folder}”中存放临时文件。未做任何更改。请释放一些空间，或把环境变量 TMPDIR 设为更大的磁盘上的文件夹。</translation>
</message>
<message>
<source>The export has no header, like the source. Its last {n:column is|columns are} {names}.</source>
<translation>导出的文件与源文件一样没有表头。最后的列依次是 {names}。</translation>
</message>
<message>
<source>The export is UTF-8 without a byte-order mark, like the source. If Excel garbles its letters, export it as Standard CSV.</source>
<translation>导出的文件与源文件一样是不带 BOM 的 UTF-8。如果在 Excel 中出现乱码，请导出为标准 CSV。</translation>
</message>
<message>
<source>The export, the record and the report each need a file of their own.</source>
<translation>导出文件、分析文件和报告必须使用不同的文件。</translation>
</message>
<message>
<source>The file declares some values of {names} to be missing. They count as missing, and are exported as written.</source>
<translation>文件把 {names} 的某些值声明为缺失值。它们按缺失值处理，导出时保持原样。</translation>
</message>
<message>
<source>The file does not name its encoding, and was read as {encoding}. If its letters look wrong, choose another, such as big5, shift_jis or cp1251.</source>
<translation>文件未注明编码，已按 {encoding} 读取。如果出现乱码，请选择其他编码，如 big5、shift_jis 或 cp1251。</translation>
</message>
<message>
<source>The file has a line longer than the limit of {limit} MB.</source>
<translation>文件中有一行超过了 {limit} MB 的上限。</translation>
</message>
<message>
<source>The file has no @attribute lines followed by @data. It may have been cut short.</source>
<translation>文件中没有 @attribute 行及其后的 @data，可能已被截断。</translation>
</message>
<message>
<source>The file holds about {size:,.0f} GB when unpacked, and the limit is {limit:,.0f} GB.</source>
<translation>文件解压后约为 {size:,.0f} GB，而上限是 {limit:,.0f} GB。</translation>
</message>
<message>
<source>The file holds no matrix, vector or table with any rows.</source>
<translation>文件中没有含数据行的矩阵、向量或表格。</translation>
</message>
<message>
<source>The file is a document, but not an .xlsx workbook. Save it as .xlsx or CSV.</source>
<translation>此文件是文档，但不是 .xlsx 工作簿。请另存为 .xlsx 或 CSV。</translation>
</message>
<message>
<source>The file is a web page, XML, JSON or a document, not a table that Gaussieve can read. Open it in a spreadsheet and save it as CSV or .xlsx.</source>
<translation>此文件是网页、XML、JSON 或文档，不是 Gaussieve 能读取的表格。请在电子表格软件中打开它并另存为 CSV 或 .xlsx。</translation>
</message>
<message>
<source>The file refers to data in other files, which is never read.</source>
<translation>此文件引用了其他文件中的数据，这类数据一律不读取。</translation>
</message>
<message>
<source>The first cluster's mean needs 1 to {most} numbers, one for each column.</source>
<translation>第一个簇的均值需要 1 至 {most} 个数，每列一个。</translation>
</message>
<message>
<source>The first rows, as these settings read them.</source>
<translation>按当前设置读取的前几行。</translation>
</message>
<message>
<source>The fit did not converge within {limit:,} {limit:iteration|iterations} for K = {sizes}.</source>
<translation>K = {sizes} 时，拟合在 {limit:,} 次迭代内没有收敛。</translation>
</message>
<message>
<source>The folder “{name}” holds no delimited text or Parquet files.</source>
<translation>文件夹“{name}”中没有分隔符文本或 Parquet 文件。</translation>
</message>
<message>
<source>The folder “{name}” is the source table, and an export there would become part of it. Choose another folder.</source>
<translation>文件夹“{name}”就是源表格，导出到其中的文件会成为它的一部分。请选择其他文件夹。</translation>
</message>
<message>
<source>The folder “{path}” does not exist.</source>
<translation>文件夹“{path}”不存在。</translation>
</message>
<message>
<source>The header is one name short, so the first column is taken for row names.</source>
<translation>表头少一个名称，因此把第一列当作行名。</translation>
</message>
<message>
<source>The header recurs {n:,} {n:time|times} among the rows, where it is left out.</source>
<translation>表头在数据行中重复出现了 {n:,} 次，这些行已略去。</translation>
</message>
<message>
<source>The largest change in a correlation is {change:.3f}: “{first}” with “{second}”, {before:.3f} → {after:.3f}.</source>
<translation>相关系数的最大变化为 {change:.3f}：“{first}”与“{second}”，{before:.3f} → {after:.3f}。</translation>
</message>
<message>
<source>The last row of “{name}” may be a row of totals. If it is, delete it from the file.</source>
<translation>“{name}”的最后一行可能是合计行。如果是，请从文件中删除。</translation>
</message>
<message>
<source>The last row, “{caption}”, adds up the others and is left out.</source>
<translation>最后一行“{caption}”是其他行的合计，已略去。</translation>
</message>
<message>
<source>The last row, “{caption}”, is read as data, since only some of its cells add up the others. If it is a row of totals, delete it from the file.</source>
<translation>最后一行“{caption}”只有部分单元格是其他行的合计，因此按数据读取。如果它是合计行，请从文件中删除。</translation>
</message>
<message>
<source>The left plot is the original and the right one is the sample. Drag the slider to keep more or fewer rows, or type a target beside a class. The sentence under the plots says how close the sample is.</source>
<translation>左图是原始数据，右图是样本。拖动滑块可增减保留的行，也可在类别旁输入目标行数。图下方的一句话说明样本有多接近原始数据。</translation>
</message>
<message>
<source>The mixture had {k} {k:component|components} with {family} covariances.</source>
<translation>混合模型有 {k} 个簇，协方差类型为{family}。</translation>
</message>
<message>
<source>The mixture in this record is damaged. Run the analysis again to make a new record.</source>
<translation>此分析文件中的混合模型已损坏。请重新运行分析并保存。</translation>
</message>
<message>
<source>The mixture leaves out {names}, which {count:duplicates|duplicate} or {count:is|are} almost perfectly correlated with {originals}.</source>
<translation>混合模型未使用 {names}，因为它与 {originals} 重复或几乎完全相关。</translation>
</message>
<message>
<source>The model whose counts are shown.</source>
<translation>显示哪个模型的计数。</translation>
</message>
<message>
<source>The most working memory to use, such as 1GB. It changes the speed, never the rows.</source>
<translation>最多使用的工作内存，例如 1GB。它只影响速度，不影响选出的行。</translation>
</message>
<message>
<source>The number of clusters, K: a number, or a range such as 1-15 to search.</source>
<translation>簇的数量 K：一个数，或 1-15 这样的搜索范围。</translation>
</message>
<message>
<source>The number of components was chosen from {low} to {high} by {criterion}.</source>
<translation>簇数按 {criterion} 从 {low} 至 {high} 中选出。</translation>
</message>
<message>
<source>The number of cross-validation folds in the classifier check.</source>
<translation>分类器检验中交叉验证的折数。</translation>
</message>
<message>
<source>The open analysis of “{name}”</source>
<translation>当前对“{name}”的分析</translation>
</message>
<message>
<source>The original and the sample, side by side.</source>
<translation>并排显示原始数据和样本。</translation>
</message>
<message>
<source>The original’s contours</source>
<translation>原始数据的等高线</translation>
</message>
<message>
<source>The plots could not be drawn.</source>
<translation>无法绘制图形。</translation>
</message>
<message>
<source>The point in numbers such as {value} is read as a decimal point.</source>
<translation>{value} 这类数字中的句点被当作小数点。</translation>
</message>
<message>
<source>The posteriors at which each cluster is split into bands, such as 0.4,0.7.</source>
<translation>把每个簇划分为区间的后验概率值，例如 0.4,0.7。</translation>
</message>
<message>
<source>The reduced class that the tabs show.</source>
<translation>各选项卡显示的被削减类别。</translation>
</message>
<message>
<source>The report and the saved analysis list the other notes.</source>
<translation>其余说明见报告和已保存的分析。</translation>
</message>
<message>
<source>The rows are not all of the same length.</source>
<translation>各行的长度不一致。</translation>
</message>
<message>
<source>The rows that the scores come from.</source>
<translation>得分来自哪些行。</translation>
</message>
<message>
<source>The rows to always keep exceed the amount by {count:,}. They are all kept.</source>
<translation>始终保留的行比保留量多 {count:,} 行。它们已全部保留。</translation>
</message>
<message>
<source>The rows were chosen to keep the shape of the data that they come from.</source>
<translation>所选的行保持了原始数据的分布形状。</translation>
</message>
<message>
<source>The rows were drawn at random within clusters of similar rows.</source>
<translation>各行是在由相似行组成的簇内随机抽取的。</translation>
</message>
<message>
<source>The rows' weights are exported as “{name}”. They do not affect the sample.</source>
<translation>各行的权重导出为“{name}”列，不影响样本。</translation>
</message>
<message>
<source>The rule “{rule}” needs numbers or dates, but column “{name}” holds text. Use = or !=.</source>
<translation>规则“{rule}”需要数值或日期，但“{name}”列是文本。请使用 = 或 !=。</translation>
</message>
<message>
<source>The rules contradict each other: every row that “{rule}” would keep is excluded.</source>
<translation>规则相互矛盾：“{rule}”要保留的行全部被排除了。</translation>
</message>
<message>
<source>The rules contradict each other: no row meets “{rule}” as well as {others}.</source>
<translation>规则相互矛盾：没有任何行同时符合“{rule}”和 {others}。</translation>
</message>
<message>
<source>The same seed gives the same rows again; another seed gives another sample.</source>
<translation>相同的种子得到相同的行；换一个种子得到另一个样本。</translation>
</message>
<message>
<source>The sample keeps the shape of the modelled columns. Every column is exported.</source>
<translation>样本保持参与建模的各列的分布形状。所有列都会被导出。</translation>
</message>
<message>
<source>The saved analysis is damaged: its list of kept rows does not fit the data.</source>
<translation>已保存的分析已损坏：其中保留行的列表与数据不符。</translation>
</message>
<message>
<source>The saved analysis is damaged: its list of test rows does not fit the data.</source>
<translation>已保存的分析已损坏：其中测试行的列表与数据不符。</translation>
</message>
<message>
<source>The saved analysis modelled no column, so it cannot assign other rows.</source>
<translation>已保存的分析没有对任何列建模，因此无法分配其他行。</translation>
</message>
<message>
<source>The saved analysis needs {count:a column|columns} that “{file}” does not have: {names}.</source>
<translation>已保存的分析需要“{file}”中没有的列：{names}。</translation>
</message>
<message>
<source>The saved clusters need {count:a column|columns} that “{file}” does not have: {names}.</source>
<translation>已保存的簇需要“{file}”中没有的列：{names}。</translation>
</message>
<message>
<source>The score that picks K. AIC favours more clusters than BIC, and ICL well separated ones.</source>
<translation>用来选择 K 的得分。AIC 比 BIC 倾向于更多的簇，ICL 倾向于分得较开的簇。</translation>
</message>
<message>
<source>The scores of the other K are estimates: they were fitted mainly on {rows:,} rows. The chosen mixture and its scores come from all rows.</source>
<translation>其他 K 的得分是估计值，主要在 {rows:,} 行上拟合得到。选定的混合模型及其得分来自所有行。</translation>
</message>
<message>
<source>The selected column, before and after.</source>
<translation>所选列抽样前后的对比。</translation>
</message>
<message>
<source>The settings have just changed. Try again when the new result is on screen.</source>
<translation>设置刚刚更改。请等新结果显示后再试。</translation>
</message>
<message>
<source>The settings saved for “{saved}” were applied to other data, “{file}”.</source>
<translation>为“{saved}”保存的设置已应用到另一份数据“{file}”。</translation>
</message>
<message>
<source>The share of each class to put aside, untouched, before anything is fitted.</source>
<translation>在任何拟合之前，从每个类别中原样留出的比例。</translation>
</message>
<message>
<source>The share of each column's variance added to every cluster. 0 is plain maximum likelihood.</source>
<translation>加到每个簇上的各列方差的比例。0 表示普通的最大似然估计。</translation>
</message>
<message>
<source>The sheet of a workbook to read.</source>
<translation>要读取的工作表。</translation>
</message>
<message>
<source>The smallest class, “{name}”, has only {size:,} {size:row|rows}, so this ratio leaves {after:,} of {before:,} rows.</source>
<translation>最小的类别“{name}”只有 {size:,} 行，按此类别比，{before:,} 行中只剩 {after:,} 行。</translation>
</message>
<message>
<source>The table cannot be written as {ending}: {reason}. Export it as CSV or Parquet.</source>
<translation>表格无法写为 {ending}：{reason}。请导出为 CSV 或 Parquet。</translation>
</message>
<message>
<source>The table gives average precision: how well a classifier picks out “{name}” in rows that it was not trained on. A perfect one scores 1, and guessing scores {guess:.3f}.</source>
<translation>表中是平均精确率，即分类器在未参与训练的行中识别“{name}”的能力。完美的分类器得 1 分，随机猜测得 {guess:.3f} 分。</translation>
</message>
<message>
<source>The table has its own column “{name}”, so the added one is “{other}”.</source>
<translation>表中已有“{name}”列，因此新增的列名为“{other}”。</translation>
</message>
<message>
<source>The table has more than {limit:,} cells, which is the limit.</source>
<translation>表格的单元格数超过了 {limit:,} 的上限。</translation>
</message>
<message>
<source>The table has more than {limit:,} rows, which is the limit.</source>
<translation>表格的行数超过了 {limit:,} 的上限。</translation>
</message>
<message>
<source>The table has no rows of data.</source>
<translation>表格没有数据行。</translation>
</message>
<message>
<source>The table has {n:,} columns, and the limit is {limit:,}.</source>
<translation>表格有 {n:,} 列，而上限是 {limit:,}。</translation>
</message>
<message>
<source>The table is made of {n:,} {n:file|files}, in this order: {names}.</source>
<translation>表格由 {n:,} 个文件组成，顺序为：{names}。</translation>
</message>
<message>
<source>The table is so long that the columns’ distances are estimates.</source>
<translation>表格很长，因此各列的距离是估计值。</translation>
</message>
<message>
<source>The table whose rows to assign.</source>
<translation>待分配的行所在的表格。</translation>
</message>
<message>
<source>The test set is not scored, for want of both “{name}” and other rows.</source>
<translation>测试集未同时包含“{name}”和其他行，因此没有评分。</translation>
</message>
<message>
<source>The test set is the latest period, and {count:,} of its subjects (“{name}”) also have earlier rows. It tests predictions for returning subjects, which is easier than for new ones.</source>
<translation>测试集是最近的时段，其中 {count:,} 个个体（“{name}”）也有更早的行。它测试的是对再次出现的个体的预测，这比预测新个体容易。</translation>
</message>
<message>
<source>The test set would be empty: its share is too small for so few rows or subjects.</source>
<translation>测试集将为空：行或个体这么少时，它的比例太小了。</translation>
</message>
<message>
<source>The test set would take every row that has a class. Make it smaller.</source>
<translation>测试集会占用所有带类别的行。请把它调小。</translation>
</message>
<message>
<source>The text in “{name}” is not in the encoding that was expected. Choose the file's encoding, such as utf-8, gbk or cp1252.</source>
<translation>“{name}”中文本的编码与预期不符。请选择文件的编码，如 utf-8、gbk 或 cp1252。</translation>
</message>
<message>
<source>The variables of a MATLAB file to read side by side, such as X,y.</source>
<translation>MATLAB 文件中要并排读取的变量，例如 X,y。</translation>
</message>
<message>
<source>The variances, such as 2 0.5, or the matrix, such as 2 0.3; 0.3 1.</source>
<translation>各列的方差（如 2 0.5），或矩阵（如 2 0.3; 0.3 1）。</translation>
</message>
<message>
<source>The version and the licence.</source>
<translation>版本和许可证。</translation>
</message>
<message>
<source>The window cannot start: {reason}</source>
<translation>窗口无法启动：{reason}</translation>
</message>
<message>
<source>The window needs a system library that is missing ({reason}).
{advice}</source>
<translation>窗口缺少所需的系统库（{reason}）。
{advice}</translation>
</message>
<message>
<source>The workbook has a password. Save a copy without one in Excel.</source>
<translation>工作簿设有密码。请在 Excel 中另存一份没有密码的副本。</translation>
</message>
<message>
<source>Then</source>
<translation>原数据</translation>
</message>
<message>
<source>There are no cells to paste. Copy some from a spreadsheet first.</source>
<translation>没有可粘贴的单元格。请先从电子表格中复制。</translation>
</message>
<message>
<source>There are no classes to tell apart, so no classifier was trained.</source>
<translation>没有需要区分的类别，因此未训练分类器。</translation>
</message>
<message>
<source>There are only {rows:,} rows. Only a class can be enlarged.</source>
<translation>只有 {rows:,} 行。只有类别才能扩充。</translation>
</message>
<message>
<source>There are too few rows, {rows:,}, to try smaller sizes.</source>
<translation>只有 {rows:,} 行，太少了，无法尝试更少的行数。</translation>
</message>
<message>
<source>There are too few subjects, or different rows, to fill {folds} folds. Use fewer folds.</source>
<translation>个体或互不相同的行太少，不足以分成 {folds} 折。请减少折数。</translation>
</message>
<message>
<source>There are too many sites, {count:,}, for so many classes.</source>
<translation>类别这么多时，{count:,} 个分组太多了。</translation>
</message>
<message>
<source>There are {n:,} more notes like these, on {names}.</source>
<translation>还有 {n:,} 条类似的说明，涉及 {names}。</translation>
</message>
<message>
<source>There is no class “{name}”. The classes are {known}.</source>
<translation>没有类别“{name}”。现有的类别是 {known}。</translation>
</message>
<message>
<source>There is no cluster {keys}, so {count:its name is|their names are} not used.</source>
<translation>没有簇 {keys}，因此相应的名称未被使用。</translation>
</message>
<message>
<source>There is no column “{name}”. The columns are {names}.</source>
<translation>没有“{name}”列。现有的列是 {names}。</translation>
</message>
<message>
<source>There is no display to show the window on. Start Gaussieve from a desktop or through “ssh -X”, or work without a window: gaussieve sample FILE -o OUT.csv</source>
<translation>没有可显示窗口的显示器。请从桌面或通过“ssh -X”启动 Gaussieve，或不用窗口运行：gaussieve sample FILE -o OUT.csv</translation>
</message>
<message>
<source>There is no example “{name}”. There are: {names}.</source>
<translation>没有示例“{name}”。现有的示例是：{names}。</translation>
</message>
<message>
<source>There is no file “{path}”.</source>
<translation>文件“{path}”不存在。</translation>
</message>
<message>
<source>There is no matrix or vector “{name}”. The file has {names}.</source>
<translation>没有名为“{name}”的矩阵或向量。文件中有 {names}。</translation>
</message>
<message>
<source>There is no numeric column, so the mixture models the commonest categories as 0 or 1.</source>
<translation>没有数值列，因此混合模型把最常见的分类取值按 0 或 1 建模。</translation>
</message>
<message>
<source>There is no result for these settings yet.</source>
<translation>当前设置还没有结果。</translation>
</message>
<message>
<source>There is no sheet “{name}”. The sheets are {names}.</source>
<translation>没有工作表“{name}”。现有的工作表是 {names}。</translation>
</message>
<message>
<source>There is no table on the clipboard. Copy its rows from a spreadsheet first.</source>
<translation>剪贴板中没有表格。请先从电子表格中复制若干行。</translation>
</message>
<message>
<source>There is no test set, so the time column orders only the classifier check's folds.</source>
<translation>没有测试集，因此时间列只用于排列分类器检验的各折。</translation>
</message>
<message>
<source>There is not enough memory to read “{name}”.</source>
<translation>内存不足，无法读取“{name}”。</translation>
</message>
<message>
<source>There is not enough room on the disk to unpack “{name}”.</source>
<translation>磁盘空间不足，无法解压“{name}”。</translation>
</message>
<message>
<source>There {k:is|are} only {k} distinct {k:row|rows}, so K cannot be more than {k}.</source>
<translation>只有 {k} 个互不相同的行，因此 K 不能大于 {k}。</translation>
</message>
<message>
<source>These are the worst. The following pages have the rest.</source>
<translation>以上是最差的几项，其余见后续各页。</translation>
</message>
<message>
<source>These results are from an earlier run. Run the check again to compare them with this sample.</source>
<translation>这些结果来自先前的运行。请重新运行检验，以便与此样本比较。</translation>
</message>
<message>
<source>These rows do not differ in the chosen columns, so any sample is as close as another.</source>
<translation>这些行在所选的列上没有差别，因此任何样本都同样接近。</translation>
</message>
<message>
<source>These scores are provisional until every fold has run.</source>
<translation>在所有折完成之前，这些得分只是暂时的。</translation>
</message>
<message>
<source>These variables do not have the same number of rows: {shapes}.</source>
<translation>这些变量的行数不一致：{shapes}。</translation>
</message>
<message>
<source>This export also replaces {names}. Go on?</source>
<translation>此次导出还会替换 {names}。是否继续？</translation>
</message>
<message>
<source>This format does not allow names such as {names}. They were respelt, and kept as the columns' labels.</source>
<translation>此格式不允许 {names} 这样的名称。这些名称已改写，原名保留为列的标签。</translation>
</message>
<message>
<source>This is the likeliest cluster of {share:.1%} of the rows. Its weight in the mixture is {weight:.1%}, which shares out the rows that lie between clusters.</source>
<translation>{share:.1%} 的行最可能属于此簇。它在混合模型中的权重为 {weight:.1%}，权重会把介于各簇之间的行分摊计入。</translation>
</message>
<message>
<source>This job does not fit in memory. Use fewer rows or columns, or close other programs.</source>
<translation>内存不足以完成此任务。请减少行数或列数，或关闭其他程序。</translation>
</message>
<message>
<source>This method</source>
<translation>此方法</translation>
</message>
<message>
<source>This needs about {needed:,.0f} MB of memory, and only {free:,.0f} MB is free. Close other programs, or use fewer rows or columns.</source>
<translation>这需要约 {needed:,.0f} MB 内存，但只有 {free:,.0f} MB 可用。请关闭其他程序，或减少行数或列数。</translation>
</message>
<message>
<source>This picture does not show a finished result, so it cannot be saved or copied.</source>
<translation>此图显示的不是最终结果，因此不能保存或复制。</translation>
</message>
<message>
<source>This sample</source>
<translation>此样本</translation>
</message>
<message>
<source>This sample is for training a classifier, so it is deliberately not the original’s shape: it keeps more of the rows that resemble the rare class.</source>
<translation>此样本用于训练分类器，因此有意不保持原始数据的形状：与少数类相似的行保留得更多。</translation>
</message>
<message>
<source>This sample is further from the original than a random sample of the same size.</source>
<translation>此样本比同样大小的随机样本更偏离原始数据。</translation>
</message>
<message>
<source>This sample is no closer to the original than a random sample of the same size.</source>
<translation>此样本并不比同样大小的随机样本更接近原始数据。</translation>
</message>
<message>
<source>This sample is over {times:,}× closer to the original than a random sample of the same size.</source>
<translation>此样本与原始数据的接近程度是同样大小随机样本的 {times:,} 倍以上。</translation>
</message>
<message>
<source>This sample is {times}× closer to the original than a random sample of the same size, which could be chance.</source>
<translation>此样本与原始数据的接近程度是同样大小随机样本的 {times} 倍，但这可能出于偶然。</translation>
</message>
<message>
<source>This sample is {times}× closer to the original than a random sample of the same size.</source>
<translation>此样本与原始数据的接近程度是同样大小随机样本的 {times} 倍。</translation>
</message>
<message>
<source>This sample, corrected</source>
<translation>此样本（校正后）</translation>
</message>
<message>
<source>This sample, no weights</source>
<translation>此样本（不加权）</translation>
</message>
<message>
<source>This sample, not enlarged</source>
<translation>此样本（未扩充）</translation>
</message>
<message>
<source>This shows only the first {n:,} rows, while the rest are read.</source>
<translation>目前只显示前 {n:,} 行，其余的行正在读取。</translation>
</message>
<message>
<source>This was stopped before every size was tried.</source>
<translation>尚未试完所有行数就已停止。</translation>
</message>
<message>
<source>Three clusters</source>
<translation>三个簇</translation>
</message>
<message>
<source>Threshold</source>
<translation>阈值</translation>
</message>
<message>
<source>Tick one or more values.</source>
<translation>勾选一个或多个值。</translation>
</message>
<message>
<source>Time</source>
<translation>时间</translation>
</message>
<message>
<source>Title</source>
<translation>标题</translation>
</message>
<message>
<source>To bear in mind</source>
<translation>注意事项</translation>
</message>
<message>
<source>To repeat this run</source>
<translation>重复此次运行</translation>
</message>
<message>
<source>Tolerance</source>
<translation>收敛容差</translation>
</message>
<message>
<source>Tools</source>
<translation>工具</translation>
</message>
<message>
<source>Total</source>
<translation>合计</translation>
</message>
<message>
<source>Train a classifier</source>
<translation>训练分类器</translation>
</message>
<message>
<source>Train with training_weight, then correct a prediction q for “{name}” with p = 1 / (1 + (1/q − 1)^{power:.3g} / {beta:.4g}).</source>
<translation>请用 training_weight 加权训练，再用 p = 1 / (1 + (1/q − 1)^{power:.3g} / {beta:.4g}) 校正“{name}”的预测值 q。</translation>
</message>
<message>
<source>Train with training_weight. Then raise each class's prediction to the power {power:.3g}, multiply it by the class's factor, and rescale them to sum to 1. The factors are {factors}.</source>
<translation>请用 training_weight 加权训练，再把各类别的预测值取 {power:.3g} 次幂，乘以该类别的系数，并归一化使总和为 1。系数为 {factors}。</translation>
</message>
<message>
<source>Trained on</source>
<translation>训练数据</translation>
</message>
<message>
<source>Training on all rows…</source>
<translation>正在用所有行训练…</translation>
</message>
<message>
<source>Training time (s)</source>
<translation>训练时间（秒）</translation>
</message>
<message>
<source>Training…</source>
<translation>正在训练…</translation>
</message>
<message>
<source>Try an example</source>
<translation>试试示例</translation>
</message>
<message>
<source>Try sizes</source>
<translation>尝试不同行数</translation>
</message>
<message>
<source>Trying {rows:,} rows…</source>
<translation>正在尝试 {rows:,} 行…</translation>
</message>
<message>
<source>Two clusters</source>
<translation>两个簇</translation>
</message>
<message>
<source>Two clusters in 3-D</source>
<translation>三维的两个簇</translation>
</message>
<message>
<source>Two columns</source>
<translation>双栏</translation>
</message>
<message>
<source>Under {high}</source>
<translation>小于 {high}</translation>
</message>
<message>
<source>Undersampling distorts predicted probabilities. Multiply each class's prediction by its factor, then rescale them to sum to 1. The factors are {factors}.</source>
<translation>欠采样会使预测概率失真。请把各类别的预测值乘以各自的系数，再归一化使总和为 1。系数为 {factors}。</translation>
</message>
<message>
<source>Undersampling inflates predicted probabilities. Correct a prediction q with p = βq / (βq − q + 1), where β = {beta:.4g}.</source>
<translation>欠采样会使预测概率偏高。可用 p = βq / (βq − q + 1) 校正预测值 q，其中 β = {beta:.4g}。</translation>
</message>
<message>
<source>Undo</source>
<translation>撤销</translation>
</message>
<message>
<source>Undo zooming, moving and rotating (Home).</source>
<translation>撤销缩放、平移和旋转（Home）。</translation>
</message>
<message>
<source>Unfinished fit: {count} {count:cluster|clusters}</source>
<translation>未完成的拟合：{count} 个簇</translation>
</message>
<message>
<source>Up to {count:,} rows can be copied. Export them instead.</source>
<translation>最多可复制 {count:,} 行。请改用导出。</translation>
</message>
<message>
<source>Use full covariances anyway</source>
<translation>仍使用完全协方差</translation>
</message>
<message>
<source>Use only rows</source>
<translation>筛选行</translation>
</message>
<message>
<source>Use only some rows, always keep some, or work within each site.</source>
<translation>只使用部分行、始终保留某些行，或在每个分组内抽样。</translation>
</message>
<message>
<source>Use only the rows that meet every such condition. The others take no part.</source>
<translation>只使用符合全部此类条件的行，其余的行不参与分析。</translation>
</message>
<message>
<source>Use saved settings</source>
<translation>使用已保存的设置</translation>
</message>
<message>
<source>Use sheet “{name}”</source>
<translation>使用工作表“{name}”</translation>
</message>
<message>
<source>Use the best</source>
<translation>使用最佳模型</translation>
</message>
<message>
<source>Use the clusters of a saved analysis.</source>
<translation>使用已保存的分析中的簇。</translation>
</message>
<message>
<source>Use the default amount</source>
<translation>使用默认保留量</translation>
</message>
<message>
<source>Use the smallest size that is enough.</source>
<translation>使用已足够的最少行数。</translation>
</message>
<message>
<source>Use {count:it|them}</source>
<translation>参与建模</translation>
</message>
<message>
<source>Value</source>
<translation>值</translation>
</message>
<message>
<source>Value labels were taken from “{name}”.</source>
<translation>值标签取自“{name}”。</translation>
</message>
<message>
<source>Values</source>
<translation>取值</translation>
</message>
<message>
<source>Values beyond ±1e140 are modelled as ±1e140.</source>
<translation>超出 ±1e140 的值按 ±1e140 建模。</translation>
</message>
<message>
<source>Variables</source>
<translation>变量</translation>
</message>
<message>
<source>Variance after</source>
<translation>抽样后方差</translation>
</message>
<message>
<source>Variance before</source>
<translation>抽样前方差</translation>
</message>
<message>
<source>Variance is {times:,.1f} times as large</source>
<translation>方差是原来的 {times:,.1f} 倍</translation>
</message>
<message>
<source>Variance,
before → after</source>
<translation>方差
抽样前 → 后</translation>
</message>
<message>
<source>View</source>
<translation>视图</translation>
</message>
<message>
<source>Views</source>
<translation>视图</translation>
</message>
<message>
<source>Waiting for the fit to finish</source>
<translation>等待拟合完成</translation>
</message>
<message>
<source>We reduced the data from {before:,} to {after:,} rows with Gaussieve {version} (seed {seed}).</source>
<translation>我们使用 Gaussieve {version}（随机种子 {seed}）把数据从 {before:,} 行削减到 {after:,} 行。</translation>
</message>
<message>
<source>Web page</source>
<translation>网页</translation>
</message>
<message>
<source>Weight</source>
<translation>权重</translation>
</message>
<message>
<source>What each cluster is, and its name.</source>
<translation>每个簇的特点及其名称。</translation>
</message>
<message>
<source>What it costs a classifier</source>
<translation>对分类器有何影响</translation>
</message>
<message>
<source>What sampling does to a classifier.</source>
<translation>抽样对分类器的影响。</translation>
</message>
<message>
<source>What sets it apart</source>
<translation>主要特点</translation>
</message>
<message>
<source>What stands between the cells of a row.</source>
<translation>一行中各单元格之间的分隔符号。</translation>
</message>
<message>
<source>What the colours of the rows stand for: the analysis, or any column.</source>
<translation>各行的颜色代表什么：分析结果或任意一列。</translation>
</message>
<message>
<source>What was done</source>
<translation>做了什么</translation>
</message>
<message>
<source>What was left out, filled in or repaired.</source>
<translation>被略去、填补或修正的内容。</translation>
</message>
<message>
<source>Whether one and a half is written 1.5 or 1,5.</source>
<translation>一点五写作 1.5 还是 1,5。</translation>
</message>
<message>
<source>Whether predicted probabilities come true as often as they say.</source>
<translation>预测的概率是否与实际发生的频率一致。</translation>
</message>
<message>
<source>Whether the first row holds the names of the columns.</source>
<translation>第一行是否为列名。</translation>
</message>
<message>
<source>Which column holds the classes? The best guess, “{name}”, is shown. Choose before you export.</source>
<translation>哪一列是类别列？当前显示的是最可能的“{name}”。请在导出前选定。</translation>
</message>
<message>
<source>Which rows to list.</source>
<translation>要列出哪些行。</translation>
</message>
<message>
<source>Which rows to write: kept, removed or all.</source>
<translation>要写出哪些行：保留的、移除的或全部。</translation>
</message>
<message>
<source>Whole subjects give {got:,} rows where {wanted:,} were asked for. A subject with any row that must be kept, such as one of the rare class, is kept whole.</source>
<translation>按个体整体保留得到 {got:,} 行，而要求的是 {wanted:,} 行。个体只要有一行必须保留（如少数类的行），就会整体保留。</translation>
</message>
<message>
<source>Width</source>
<translation>宽度</translation>
</message>
<message>
<source>Within</source>
<translation>分组抽样</translation>
</message>
<message>
<source>Working on the result…</source>
<translation>正在计算结果…</translation>
</message>
<message>
<source>Working…</source>
<translation>正在处理…</translation>
</message>
<message>
<source>Worse than a random sample</source>
<translation>不如随机样本</translation>
</message>
<message>
<source>Worst column's error</source>
<translation>最差一列的误差</translation>
</message>
<message>
<source>Write UTF-8 with commas and a header, whatever the source file used.</source>
<translation>无论源文件格式如何，都写成带表头、逗号分隔的 UTF-8 文件。</translation>
</message>
<message>
<source>Write a report as HTML or PDF.</source>
<translation>生成 HTML 或 PDF 报告。</translation>
</message>
<message>
<source>Write each cluster's rows to a file of their own.</source>
<translation>把每个簇的行分别写入单独的文件。</translation>
</message>
<message>
<source>Write every row with its cluster.</source>
<translation>写出每一行及其所属的簇。</translation>
</message>
<message>
<source>Write kept, removed or all rows, with analysis columns or by cluster.</source>
<translation>写出保留的、移除的或全部的行，可附加分析列或按簇分开。</translation>
</message>
<message>
<source>Write the kept rows to a file.</source>
<translation>把保留的行写入文件。</translation>
</message>
<message>
<source>Writing the report…</source>
<translation>正在生成报告…</translation>
</message>
<message>
<source>Writing the rows</source>
<translation>正在写出各行</translation>
</message>
<message>
<source>Writing was cancelled.</source>
<translation>已取消写入。</translation>
</message>
<message>
<source>Written on {date} by Gaussieve {version}</source>
<translation>由 Gaussieve {version} 生成于 {date}</translation>
</message>
<message>
<source>Wrote the report “{name}”.</source>
<translation>已生成报告“{name}”。</translation>
</message>
<message>
<source>X axis</source>
<translation>X 轴</translation>
</message>
<message>
<source>X holds text, and a mixture needs a number in every cell. Drop or encode such columns, or use GaussianSieve, which takes text.</source>
<translation>X 含有文本，而混合模型要求每个单元格都是数值。请删去这些列或将其编码，或改用允许文本的 GaussianSieve。</translation>
</message>
<message>
<source>X must have rows and columns, but its shape is {shape}.</source>
<translation>X 必须有行和列，但它的形状是 {shape}。</translation>
</message>
<message>
<source>X[{row}, {column}] is NaN or infinite, and a mixture needs a number in every cell. Fill in or drop such rows, or use GaussianSieve, which takes gaps.</source>
<translation>X[{row}, {column}] 是 NaN 或无穷大，而混合模型要求每个单元格都是数值。请填补或删去这些行，或改用允许缺失值的 GaussianSieve。</translation>
</message>
<message>
<source>Y axis</source>
<translation>Y 轴</translation>
</message>
<message>
<source>Yes</source>
<translation>是</translation>
</message>
<message>
<source>Yes: no column’s distribution is off by more than {error:.1%}.</source>
<translation>良好：各列的分布偏差都不超过 {error:.1%}。</translation>
</message>
<message>
<source>Your own</source>
<translation>自定义</translation>
</message>
<message>
<source>Your own example</source>
<translation>自定义示例</translation>
</message>
<message>
<source>Your own…</source>
<translation>自定义…</translation>
</message>
<message>
<source>Z axis</source>
<translation>Z 轴</translation>
</message>
<message>
<source>a MATLAB {kind}</source>
<translation>MATLAB {kind}</translation>
</message>
<message>
<source>a MATLAB {kind}, which needs Python 3.14 and mat-io</source>
<translation>MATLAB {kind}（需要 Python 3.14 和 mat-io）</translation>
</message>
<message>
<source>a condition such as age&gt;=18, audit=yes or site=a,b</source>
<translation>一个条件，如 age&gt;=18、audit=yes 或 site=a,b</translation>
</message>
<message>
<source>a date</source>
<translation>日期</translation>
</message>
<message>
<source>a name</source>
<translation>一个名称</translation>
</message>
<message>
<source>a number</source>
<translation>数字</translation>
</message>
<message>
<source>a number from {low:,.0f} to {high:,.0f}</source>
<translation>{low:,.0f} 至 {high:,.0f} 之间的数</translation>
</message>
<message>
<source>a number is too large.</source>
<translation>有一个数太大。</translation>
</message>
<message>
<source>a random sample</source>
<translation>随机样本</translation>
</message>
<message>
<source>a share above 0 such as 1/3, 0.25 or 25%, or a row count such as 5000</source>
<translation>大于 0 的比例（如 1/3、0.25 或 25%）或行数（如 5000）</translation>
</message>
<message>
<source>a share such as 0.2 or 20%, at most {high:.0%}</source>
<translation>一个比例（如 0.2 或 20%），最多 {high:.0%}</translation>
</message>
<message>
<source>a size of at least 256MB, such as 1GB</source>
<translation>不小于 256MB 的大小，如 1GB</translation>
</message>
<message>
<source>a whole number from {low:,} to {high:,}</source>
<translation>{low:,} 至 {high:,} 之间的整数</translation>
</message>
<message>
<source>about the same as {rival} ({value:.3f})</source>
<translation>与{rival}（{value:.3f}）相当</translation>
</message>
<message>
<source>about {count} min left</source>
<translation>约剩 {count} 分钟</translation>
</message>
<message>
<source>about {count} s left</source>
<translation>约剩 {count} 秒</translation>
</message>
<message>
<source>all rows</source>
<translation>所有行</translation>
</message>
<message>
<source>all rows with class weights</source>
<translation>类别加权的所有行</translation>
</message>
<message>
<source>an R list, function or object</source>
<translation>R 列表、函数或对象</translation>
</message>
<message>
<source>auto, a number or a range such as 1-15, within {low} to {high}</source>
<translation>auto、一个数或 1-15 这样的范围，须在 {low} 至 {high} 之间</translation>
</message>
<message>
<source>close to the average</source>
<translation>接近平均水平</translation>
</message>
<message>
<source>collapsed</source>
<translation>已塌缩</translation>
</message>
<message>
<source>complex numbers</source>
<translation>复数</translation>
</message>
<message>
<source>converged in {count:,} {count:iteration|iterations}</source>
<translation>迭代 {count:,} 次后收敛</translation>
</message>
<message>
<source>distance {distance}</source>
<translation>距离 {distance}</translation>
</message>
<message>
<source>dpi</source>
<translation>dpi</translation>
</message>
<message>
<source>early {column}</source>
<translation>{column} 偏早</translation>
</message>
<message>
<source>estimated</source>
<translation>估计值</translation>
</message>
<message>
<source>every variance must be above 0.</source>
<translation>每个方差都必须大于 0。</translation>
</message>
<message>
<source>high {column}</source>
<translation>{column} 偏高</translation>
</message>
<message>
<source>is</source>
<translation>等于</translation>
</message>
<message>
<source>is above</source>
<translation>大于</translation>
</message>
<message>
<source>is after</source>
<translation>晚于</translation>
</message>
<message>
<source>is at least</source>
<translation>大于等于</translation>
</message>
<message>
<source>is at most</source>
<translation>小于等于</translation>
</message>
<message>
<source>is before</source>
<translation>早于</translation>
</message>
<message>
<source>is below</source>
<translation>小于</translation>
</message>
<message>
<source>is empty</source>
<translation>为空</translation>
</message>
<message>
<source>is not</source>
<translation>不等于</translation>
</message>
<message>
<source>is not empty</source>
<translation>不为空</translation>
</message>
<message>
<source>is on or after</source>
<translation>不早于</translation>
</message>
<message>
<source>is on or before</source>
<translation>不晚于</translation>
</message>
<message>
<source>it needs at least one row.</source>
<translation>至少需要一行。</translation>
</message>
<message>
<source>its covariance needs {count} {count:variance|variances}, or a matrix of {count} × {count}.</source>
<translation>协方差需要 {count} 个方差，或一个 {count} × {count} 的矩阵。</translation>
</message>
<message>
<source>its mean needs {count} {count:number|numbers}, like the first cluster's.</source>
<translation>均值需要 {count} 个数，与第一个簇相同。</translation>
</message>
<message>
<source>late {column}</source>
<translation>{column} 偏晚</translation>
</message>
<message>
<source>low {column}</source>
<translation>{column} 偏低</translation>
</message>
<message>
<source>lower is better</source>
<translation>越低越好</translation>
</message>
<message>
<source>lowest {criteria}</source>
<translation>{criteria} 最低</translation>
</message>
<message>
<source>mm</source>
<translation>毫米</translation>
</message>
<message>
<source>name=value pairs separated by commas, each with {value}</source>
<translation>用逗号分隔的“名称=值”，每个值为{value}</translation>
</message>
<message>
<source>names separated by commas</source>
<translation>用逗号分隔的名称</translation>
</message>
<message>
<source>nested records</source>
<translation>嵌套的记录</translation>
</message>
<message>
<source>no data can have all these covariances at once (the matrix is not positive definite). Move those off the diagonal towards 0.</source>
<translation>没有数据能同时具有这些协方差（矩阵不是正定的）。请把非对角元素向 0 调整。</translation>
</message>
<message>
<source>no rows</source>
<translation>没有行</translation>
</message>
<message>
<source>not converged</source>
<translation>未收敛</translation>
</message>
<message>
<source>not converged after {count:,} {count:iteration|iterations}</source>
<translation>迭代 {count:,} 次后仍未收敛</translation>
</message>
<message>
<source>not excluded by hand</source>
<translation>未被手动排除</translation>
</message>
<message>
<source>not rows {rows}</source>
<translation>第 {rows} 行除外</translation>
</message>
<message>
<source>on the diagonal is right</source>
<translation>落在对角线上为准确</translation>
</message>
<message>
<source>one of: {options}</source>
<translation>以下之一：{options}</translation>
</message>
<message>
<source>or drop a file here, or paste cells from a spreadsheet</source>
<translation>或把文件拖到此处，或粘贴电子表格中的单元格</translation>
</message>
<message>
<source>picked by hand</source>
<translation>手动选中</translation>
</message>
<message>
<source>plus {count:,} made</source>
<translation>另合成 {count:,} 行</translation>
</message>
<message>
<source>pt</source>
<translation>磅</translation>
</message>
<message>
<source>rows {rows}</source>
<translation>第 {rows} 行</translation>
</message>
<message>
<source>slightly high {column}</source>
<translation>{column} 略高</translation>
</message>
<message>
<source>slightly low {column}</source>
<translation>{column} 略低</translation>
</message>
<message>
<source>the columns that differ most come first</source>
<translation>差异最大的列在前</translation>
</message>
<message>
<source>the covariance must be symmetric, but x{first} with x{second} is {one:g} and x{second} with x{first} is {other:g}.</source>
<translation>协方差必须对称，但 x{first} 与 x{second} 为 {one:g}，而 x{second} 与 x{first} 为 {other:g}。</translation>
</message>
<message>
<source>the name of an encoding, such as utf-8, gbk or cp1252</source>
<translation>编码名称，如 utf-8、gbk 或 cp1252</translation>
</message>
<message>
<source>the real rows alone</source>
<translation>仅用真实行</translation>
</message>
<message>
<source>up to 20 rising numbers between 0 and 1, such as 0.4,0.7</source>
<translation>0 到 1 之间最多 20 个递增的数，如 0.4,0.7</translation>
</message>
<message>
<source>very high {column}</source>
<translation>{column} 很高</translation>
</message>
<message>
<source>very low {column}</source>
<translation>{column} 很低</translation>
</message>
<message>
<source>widely spread {column}</source>
<translation>{column} 较分散</translation>
</message>
<message>
<source>with these variances, the covariance of x{first} and x{second} must be between −{limit:.4g} and {limit:.4g}.</source>
<translation>在这些方差下，x{first} 与 x{second} 的协方差必须在 −{limit:.4g} 至 {limit:.4g} 之间。</translation>
</message>
<message>
<source>y holds measurements, not classes. Make it a column of X and leave y out, so that the sample keeps its distribution too.</source>
<translation>y 是测量值，而不是类别。请把它作为 X 的一列并省略 y，这样样本也会保持它的分布。</translation>
</message>
<message>
<source>y must have one class for each of the {rows:,} rows of X, but its shape is {shape}.</source>
<translation>X 有 {rows:,} 行，y 必须为每一行给出一个类别，但它的形状是 {shape}。</translation>
</message>
<message>
<source>{axis} adds up the standardised columns in these proportions: {sum}</source>
<translation>{axis} 是标准化后的各列按以下比例相加：{sum}</translation>
</message>
<message>
<source>{axis}, log</source>
<translation>{axis}（对数）</translation>
</message>
<message>
<source>{before:,} → {after} {count:row|rows}</source>
<translation>{before:,} → {after} 行</translation>
</message>
<message>
<source>{classifier} trained on this sample has an average precision of {value:.3f} for “{minority}”: {against_all}, and {against_random}.</source>
<translation>用此样本训练的{classifier}对“{minority}”的平均精确率为 {value:.3f}：{against_all}，{against_random}。</translation>
</message>
<message>
<source>{classifier}, test set</source>
<translation>{classifier}，测试集</translation>
</message>
<message>
<source>{classifier}: {text}</source>
<translation>{classifier}：{text}</translation>
</message>
<message>
<source>{cluster}, posterior {posterior:.3f}</source>
<translation>{cluster}，后验概率 {posterior:.3f}</translation>
</message>
<message>
<source>{column} more often {level}</source>
<translation>{column} 更常为 {level}</translation>
</message>
<message>
<source>{column} mostly {level}</source>
<translation>{column} 多为 {level}</translation>
</message>
<message>
<source>{count:,} excluded</source>
<translation>排除 {count:,} 行</translation>
</message>
<message>
<source>{count:,} hidden</source>
<translation>已隐藏 {count:,} 行</translation>
</message>
<message>
<source>{count:,} identical rows may fall on both sides of a split: their values are so common that they count as different cases.</source>
<translation>有 {count:,} 个相同的行可能落在划分的两侧：它们的取值十分常见，因此被视为不同的观测。</translation>
</message>
<message>
<source>{count:,} in the test set</source>
<translation>测试集 {count:,} 行</translation>
</message>
<message>
<source>{count:,} made {count:row|rows} enlarged {names}. They are not real rows, and the export marks them in its column “synthetic”.</source>
<translation>用 {count:,} 个合成行扩充了 {names}。它们不是真实行，导出时在“synthetic”列中标出。</translation>
</message>
<message>
<source>{count:,} of the rows to always keep fell in the test set, and {count:stays|stay} there.</source>
<translation>始终保留的行中有 {count:,} 行落入测试集，并留在测试集中。</translation>
</message>
<message>
<source>{count:,} of the rows to always keep {count:is|are} excluded by another rule, and {count:stays|stay} out.</source>
<translation>始终保留的行中有 {count:,} 行被另一条规则排除，不予保留。</translation>
</message>
<message>
<source>{count:,} of {rows:,} rows {count:meets|meet} this rule.</source>
<translation>{rows:,} 行中有 {count:,} 行符合此规则。</translation>
</message>
<message>
<source>{count:,} other classes</source>
<translation>其他 {count:,} 个类别</translation>
</message>
<message>
<source>{count:,} out of view</source>
<translation>{count:,} 行在视图外</translation>
</message>
<message>
<source>{count:,} removed</source>
<translation>移除 {count:,} 行</translation>
</message>
<message>
<source>{count:,} rows are identical to another row in the modelled columns. Such rows stay on one side of the test set and the folds.</source>
<translation>有 {count:,} 行在参与建模的列上与其他行完全相同。划分测试集和各折时，这些行都在同一侧。</translation>
</message>
<message>
<source>{count:,} selected</source>
<translation>已选中 {count:,} 行</translation>
</message>
<message>
<source>{count:,} {count:column is|columns are} constant in these rows and {count:does|do} not affect the clusters.</source>
<translation>有 {count:,} 列在这些行中是常量，不影响各簇。</translation>
</message>
<message>
<source>{count:,} {count:column takes|columns take} few values, such as counts or many zeros, or {count:follows|follow} from other columns. That does the sample no harm, but do not compare BIC or AIC with another program's.</source>
<translation>有 {count:,} 列取值很少（如计数或大量的零），或可由其他列推出。这不影响样本，但请勿把 BIC 或 AIC 与其他程序的结果比较。</translation>
</message>
<message>
<source>{count:,} {count:note|notes}</source>
<translation>{count:,} 条说明</translation>
</message>
<message>
<source>{count:,} {count:part|parts}, of {smallest:,} to {largest:,} rows.</source>
<translation>共 {count:,} 组，每组 {smallest:,} 至 {largest:,} 行。</translation>
</message>
<message>
<source>{count:,} {count:row fits|rows fit} no cluster ({share:.1%})</source>
<translation>有 {count:,} 行不属于任何簇（{share:.1%}）</translation>
</message>
<message>
<source>{count:,} {count:row has|rows have} no class and will be kept.</source>
<translation>有 {count:,} 行没有类别，将被保留。</translation>
</message>
<message>
<source>{count:,} {count:row has|rows have} no class, so the mixture of class “{name}” was used.</source>
<translation>有 {count:,} 行没有类别，因此使用了类别“{name}”的混合模型。</translation>
</message>
<message>
<source>{count:,} {count:row has|rows have} no class, so the mixture of each row's likeliest class was used: {counts}.</source>
<translation>有 {count:,} 行没有类别，因此使用了各行最可能的类别的混合模型：{counts}。</translation>
</message>
<message>
<source>{count:,} {count:row has|rows have} no “{name}”, and {count:is|are} never tested on.</source>
<translation>有 {count:,} 行没有“{name}”，不会用于测试。</translation>
</message>
<message>
<source>{count:,} {count:row|rows}</source>
<translation>{count:,} 行</translation>
</message>
<message>
<source>{count:,} {count:row|rows} selected</source>
<translation>已选中 {count:,} 行</translation>
</message>
<message>
<source>{count:,} {count:site has|sites have} only one class, and {count:keeps|keep} the share of it that the other sites keep.</source>
<translation>有 {count:,} 个分组只含一个类别，其保留比例与该类别在其他分组中的相同。</translation>
</message>
<message>
<source>{count:,} {count:subject|subjects} (“{name}”) had rows in both periods. Each was given to one side, and {rows:,} of their rows from the other period are excluded.</source>
<translation>有 {count:,} 个个体（“{name}”）在两个时段都有行。每个个体只归入一侧，它们在另一时段的 {rows:,} 行已被排除。</translation>
</message>
<message>
<source>{count:Class|Classes} {names} {count:is|are} too small to split into {folds} folds: each class needs a row in every fold, and the smallest has {rows}.</source>
<translation>类别 {names} 太小，无法分成 {folds} 折：每个类别在每一折中都至少需要一行，而最小的类别只有 {rows} 行。</translation>
</message>
<message>
<source>{count:Class|Classes} {names}: {note}</source>
<translation>类别 {names}：{note}</translation>
</message>
<message>
<source>{count:Column|Columns} {names} {count:holds|hold} categories, which the mixture leaves out. “Keep the shape” still keeps their shares.</source>
<translation>{names} 是分类列，混合模型不使用。“保持形状”方法仍会保持其各取值的占比。</translation>
</message>
<message>
<source>{count:Column|Columns} {names} {count:holds|hold} dates and {count:is|are} not modelled.</source>
<translation>{names} 是日期列，不参与建模。</translation>
</message>
<message>
<source>{count:Column|Columns} {names} {count:holds|hold} text and {count:is|are} not modelled.</source>
<translation>{names} 是文本列，不参与建模。</translation>
</message>
<message>
<source>{count:Column|Columns} {names} {count:is|are} constant and not modelled.</source>
<translation>{names} 是常量列，不参与建模。</translation>
</message>
<message>
<source>{count:Column|Columns} {names} {count:is|are} empty and not modelled.</source>
<translation>{names} 是空列，不参与建模。</translation>
</message>
<message>
<source>{count:Column|Columns} {names} {count:is|are} from a matrix other than “X”, and {count:is|are} exported but not modelled.</source>
<translation>{names} 来自“X”以外的矩阵，会导出，但不参与建模。</translation>
</message>
<message>
<source>{count:Column|Columns} {names} {count:looks|look} like a row number or an ID and {count:is|are} not modelled.</source>
<translation>{names} 像是行号或 ID，不参与建模。</translation>
</message>
<message>
<source>{count} {count:cluster holds|clusters hold} only a few distinct rows, such as outliers or repeats. Check those rows: they may be errors in the data.</source>
<translation>有 {count} 个簇只含少数互不相同的行，如离群值或重复行。请检查这些行：它们可能是数据中的错误。</translation>
</message>
<message>
<source>{count} {count:fold is|folds are} left out, for want of both “{name}” and other rows.</source>
<translation>有 {count} 折未同时包含“{name}”和其他行，已略去。</translation>
</message>
<message>
<source>{criterion} against K</source>
<translation>{criterion} 随 K 的变化</translation>
</message>
<message>
<source>{criterion} chose K = {k}.</source>
<translation>{criterion} 选择了 K = {k}。</translation>
</message>
<message>
<source>{entry}, hidden</source>
<translation>{entry}，已隐藏</translation>
</message>
<message>
<source>{first} {second}</source>
<translation>{first}{second}</translation>
</message>
<message>
<source>{gap:.3f} better than {rival} ({value:.3f})</source>
<translation>比{rival}（{value:.3f}）高 {gap:.3f}</translation>
</message>
<message>
<source>{gap:.3f} better than {rival} ({value:.3f}), which could be chance</source>
<translation>比{rival}（{value:.3f}）高 {gap:.3f}（可能出于偶然）</translation>
</message>
<message>
<source>{gap:.3f} worse than {rival} ({value:.3f})</source>
<translation>比{rival}（{value:.3f}）低 {gap:.3f}</translation>
</message>
<message>
<source>{gap:.3f} worse than {rival} ({value:.3f}), which could be chance</source>
<translation>比{rival}（{value:.3f}）低 {gap:.3f}（可能出于偶然）</translation>
</message>
<message>
<source>{in_file:,} in the file = {excluded:,} excluded by a rule + {held_out:,} held out for testing + {removed:,} removed + {kept:,} kept.</source>
<translation>文件中的 {in_file:,} 行 = 按规则排除 {excluded:,} 行 + 留作测试集 {held_out:,} 行 + 移除 {removed:,} 行 + 保留 {kept:,} 行。</translation>
</message>
<message>
<source>{low} and over</source>
<translation>{low} 及以上</translation>
</message>
<message>
<source>{low} to under {high}</source>
<translation>{low} 至 {high}（不含）</translation>
</message>
<message>
<source>{n:,} {n:cell|cells} that a spreadsheet would run as {n:a formula|formulas} {n:was|were} marked as text with an apostrophe.</source>
<translation>有 {n:,} 个会被电子表格当作公式执行的单元格，已加撇号标记为文本。</translation>
</message>
<message>
<source>{n:,} {n:line|lines} above the table, starting with “{text}”, {n:is|are} left out.</source>
<translation>已略去表格上方以“{text}”开头的 {n:,} 行。</translation>
</message>
<message>
<source>{n:,} {n:row has|rows have} fewer than {width:,} cells ({n:line|lines} {lines}). {n:It stays|They stay} in the table, with the last cells empty.</source>
<translation>有 {n:,} 行的单元格少于 {width:,} 个（第 {lines} 行）。这些行仍保留在表中，末尾的单元格为空。</translation>
</message>
<message>
<source>{names} {count:looks|look} like part of an earlier export under this name, and would not match the new one. Choose another name, or delete {count:that file|those files}.</source>
<translation>{names} 像是之前以此名称导出的文件，与新的导出不匹配。请换一个名称，或先删除这些文件。</translation>
</message>
<message>
<source>{name} is a sparse matrix. Give {name}.toarray() instead.</source>
<translation>{name} 是稀疏矩阵。请改为传入 {name}.toarray()。</translation>
</message>
<message>
<source>{name} must be a NumPy array, a pandas or polars frame or a list, not {type}.</source>
<translation>{name} 必须是 NumPy 数组、pandas 或 polars 数据框或列表，而不是 {type}。</translation>
</message>
<message>
<source>{name}: {then:,} rows then, {now:,} now</source>
<translation>{name}：原数据 {then:,} 行，新数据 {now:,} 行</translation>
</message>
<message>
<source>{now}, against {then:.1%} then.</source>
<translation>{now}，原数据中为 {then:.1%}。</translation>
</message>
<message>
<source>{now}.</source>
<translation>{now}。</translation>
</message>
<message>
<source>{problem}</source>
<translation>{problem}</translation>
</message>
<message>
<source>{problem}. See “{program} --help”.</source>
<translation>{problem}。请参阅“{program} --help”。</translation>
</message>
<message>
<source>{rows:,} of the {whole:,} rows of {names} are enough. {classifier} then has an average precision of {own:.3f}, beside {best:.3f} with all rows. A random sample needs about {worth:,} rows to do as well.</source>
<translation>{names} 的 {whole:,} 行中保留 {rows:,} 行已足够。此时{classifier}的平均精确率为 {own:.3f}，使用所有行时为 {best:.3f}。随机样本约需 {worth:,} 行才能达到同样的效果。</translation>
</message>
<message>
<source>{rows:,} of {whole:,} rows are enough: no column is off by more than {error:.2%}. A random sample needs about {worth:,} rows to do as well.</source>
<translation>{whole:,} 行中保留 {rows:,} 行已足够：各列的误差都不超过 {error:.2%}。随机样本约需 {worth:,} 行才能达到同样的效果。</translation>
</message>
<message>
<source>{rows:,} rows, {columns} {columns:column|columns}</source>
<translation>{rows:,} 行，{columns} 列</translation>
</message>
<message>
<source>{rows:,} {rows:row is|rows are} too few to measure correlations among {columns:,} columns, so the clusters ignore them (diagonal covariances).</source>
<translation>{rows:,} 行不足以估计 {columns:,} 列之间的相关性，因此各簇忽略相关性（对角协方差）。</translation>
</message>
<message>
<source>{rows:,} {rows:row|rows} × {columns:,} {columns:column|columns}</source>
<translation>{rows:,} 行 × {columns:,} 列</translation>
</message>
<message>
<source>{setting} cannot be “{value}”. Give {expected}.</source>
<translation>{setting}不能是“{value}”。请输入{expected}。</translation>
</message>
<message>
<source>{share:.0%} of each cluster</source>
<translation>每个簇的 {share:.0%}</translation>
</message>
<message>
<source>{share} drawn</source>
<translation>已绘出 {share}</translation>
</message>
<message>
<source>{shown:,} of {count:,} {count:row|rows}</source>
<translation>{shown:,} 行，共 {count:,} 行</translation>
</message>
<message>
<source>{size} is too large. Lower the resolution, or save as SVG or PDF.</source>
<translation>{size}太大。请降低分辨率，或保存为 SVG 或 PDF。</translation>
</message>
<message>
<source>{text}</source>
<translation>{text}</translation>
</message>
<message>
<source>{title}: the first {count} columns. The saved analysis holds them all.</source>
<translation>{title}：前 {count} 列。已保存的分析中含有全部的列。</translation>
</message>
<message>
<source>{used:,} of {count:,} in use…</source>
<translation>使用 {used:,}/{count:,} 列…</translation>
</message>
<message>
<source>{used} {n:was|were} read. The file also has {others}.</source>
<translation>已读取 {used}。文件中还有 {others}。</translation>
</message>
<message>
<source>{verdict} Enlarged, it is {enlarging}.</source>
<translation>{verdict}扩充后{enlarging}。</translation>
</message>
<message>
<source>{verdict} It is clearly worse than a random sample on {count:column|columns} {names}.</source>
<translation>{verdict}在 {names} 列上，它明显不如随机样本。</translation>
</message>
<message>
<source>{verdict} On the test set it has {value:.3f}, beside {whole:.3f} for {rival}.</source>
<translation>{verdict}在测试集上为 {value:.3f}，而{rival}为 {whole:.3f}。</translation>
</message>
<message>
<source>{where}: {problem}</source>
<translation>{where}：{problem}</translation>
</message>
<message>
<source>{width:,} × {height:,} pixels</source>
<translation>{width:,} × {height:,} 像素</translation>
</message>
<message>
<source>“{column}”: {warning}</source>
<translation>“{column}”：{warning}</translation>
</message>
<message>
<source>“{file}” cannot be read: {reason}.</source>
<translation>无法读取“{file}”：{reason}。</translation>
</message>
<message>
<source>“{file}” has changed since the analysis was saved, so the rows may differ.</source>
<translation>保存分析之后“{file}”已被修改，因此选出的行可能不同。</translation>
</message>
<message>
<source>“{file}” is not a Gaussieve analysis, or it is damaged.</source>
<translation>“{file}”不是 Gaussieve 分析文件，或已损坏。</translation>
</message>
<message>
<source>“{file}” is now read as {now:,} rows, not {then:,}, so its rows were chosen afresh.</source>
<translation>“{file}”现在读出 {now:,} 行，而不是 {then:,} 行，因此已重新选取行。</translation>
</message>
<message>
<source>“{file}” was saved by a newer Gaussieve, in format {found}. This one reads format {known}. Update Gaussieve to open it.</source>
<translation>“{file}”由更新版本的 Gaussieve 以格式 {found} 保存，而当前版本读取格式 {known}。请升级 Gaussieve 后再打开。</translation>
</message>
<message>
<source>“{name}” and “{first}” cannot be read as one table: only one of them has {names}.</source>
<translation>“{name}”和“{first}”不能作为一个表格读取：只有其中一个含有 {names}。</translation>
</message>
<message>
<source>“{name}” and “{first}” cannot be read as one table: their columns are in different orders.</source>
<translation>“{name}”和“{first}”不能作为一个表格读取：它们的列顺序不同。</translation>
</message>
<message>
<source>“{name}” cannot be opened: you lack permission, or another program has locked it.</source>
<translation>无法打开“{name}”：您没有权限，或文件被其他程序锁定。</translation>
</message>
<message>
<source>“{name}” cannot be read. It is damaged, or was cut short.</source>
<translation>无法读取“{name}”。文件已损坏或被截断。</translation>
</message>
<message>
<source>“{name}” changed while it was being read. Open it again.</source>
<translation>“{name}”在读取过程中被修改。请重新打开。</translation>
</message>
<message>
<source>“{name}” could not be saved: {reason}</source>
<translation>无法保存“{name}”：{reason}</translation>
</message>
<message>
<source>“{name}” does not end in a format that Gaussieve writes. Use one of {endings}.</source>
<translation>“{name}”的扩展名不是 Gaussieve 能写出的格式。请使用以下之一：{endings}。</translation>
</message>
<message>
<source>“{name}” has a column for each observation, so it is transposed.</source>
<translation>“{name}”的每一列是一个观测，因此已转置。</translation>
</message>
<message>
<source>“{name}” has a line that is not a label followed by index:value pairs in rising order. It is damaged, or was cut short.</source>
<translation>“{name}”中有一行不是“标签后接按索引递增的 index:value”的形式。文件已损坏或被截断。</translation>
</message>
<message>
<source>“{name}” has another separator or decimal mark than the files before it, so they cannot be read as one table.</source>
<translation>“{name}”的分隔符或小数点符号与前面的文件不同，因此它们不能作为一个表格读取。</translation>
</message>
<message>
<source>“{name}” has several labels to a line, and only one can be read.</source>
<translation>“{name}”每行有多个标签，而只能读取一个。</translation>
</message>
<message>
<source>“{name}” holds a kind of R object that cannot be read. In R, save the data frame alone with saveRDS, or with write.csv.</source>
<translation>“{name}”含有无法读取的 R 对象。请在 R 中用 saveRDS 或 write.csv 单独保存数据框。</translation>
</message>
<message>
<source>“{name}” holds another zip archive. Unpack it first.</source>
<translation>“{name}”中还有另一个 zip 压缩包。请先解压。</translation>
</message>
<message>
<source>“{name}” holds pickled Python objects, which are never loaded because they can run code. Save it as numbers or as CSV.</source>
<translation>“{name}”含有经 pickle 序列化的 Python 对象。它们可能执行代码，因此绝不会被加载。请另存为数值或 CSV。</translation>
</message>
<message>
<source>“{name}” holds {holds}, which cannot be read.</source>
<translation>“{name}”含有{holds}，无法读取。</translation>
</message>
<message>
<source>“{name}” is a MATLAB file of version 7.3, which needs the h5py library. Run Gaussieve with Python 3.14, or save the file again in MATLAB with the option -v7.</source>
<translation>“{name}”是 7.3 版的 MATLAB 文件，需要 h5py 库。请用 Python 3.14 运行 Gaussieve，或在 MATLAB 中用 -v7 选项重新保存。</translation>
</message>
<message>
<source>“{name}” is a MATLAB {kind}, which needs the mat-io library. Run Gaussieve with Python 3.14 and mat-io (pip install mat-io), or save the data in MATLAB with writetable.</source>
<translation>“{name}”是 MATLAB {kind}，需要 mat-io 库。请用 Python 3.14 和 mat-io（pip install mat-io）运行 Gaussieve，或在 MATLAB 中用 writetable 保存数据。</translation>
</message>
<message>
<source>“{name}” is a zip archive with no table in it.</source>
<translation>“{name}”是 zip 压缩包，但其中没有表格。</translation>
</message>
<message>
<source>“{name}” is compressed in a way that cannot be read for its format. Unpack it first.</source>
<translation>此格式的文件无法以“{name}”的压缩方式读取。请先解压。</translation>
</message>
<message>
<source>“{name}” is empty.</source>
<translation>“{name}”是空的。</translation>
</message>
<message>
<source>“{name}” is in a format that Gaussieve does not read: {format}. Unpack it, or save it as CSV.</source>
<translation>Gaussieve 不能读取“{name}”的格式：{format}。请先解压，或另存为 CSV。</translation>
</message>
<message>
<source>“{name}” is left out, because it holds {holds}.</source>
<translation>“{name}”含有{holds}，已略去。</translation>
</message>
<message>
<source>“{name}” is not a table in any format that Gaussieve reads.</source>
<translation>“{name}”不是 Gaussieve 能读取的任何格式的表格。</translation>
</message>
<message>
<source>“{name}” is not {encoding} text. Choose another encoding.</source>
<translation>“{name}”不是 {encoding} 文本。请选择其他编码。</translation>
</message>
<message>
<source>“{name}” is protected by a password. Unpack it first.</source>
<translation>“{name}”设有密码。请先解压。</translation>
</message>
<message>
<source>“{name}” is the source file, which is never overwritten. Choose another name.</source>
<translation>“{name}”是源文件，绝不会被覆盖。请换一个名称。</translation>
</message>
<message>
<source>“{name}” was not saved: a picture’s name must end in .png, .svg or .pdf.</source>
<translation>未保存“{name}”：图形的文件名必须以 .png、.svg 或 .pdf 结尾。</translation>
</message>
<message>
<source>“{name}” was not written, because the disk is full.</source>
<translation>未写入“{name}”，因为磁盘已满。</translation>
</message>
<message>
<source>“{name}” was not written: the file or its folder is read-only, or another program has it open.</source>
<translation>未写入“{name}”：文件或其文件夹是只读的，或文件已被其他程序打开。</translation>
</message>
<message>
<source>“{name}” was not written: {reason}.</source>
<translation>未写入“{name}”：{reason}。</translation>
</message>
<message>
<source>“{name}” was read. The archive also has {others}.</source>
<translation>已读取“{name}”。压缩包中还有 {others}。</translation>
</message>
<message>
<source>“{path}” is a folder or a device, not a file.</source>
<translation>“{path}”是文件夹或设备，不是文件。</translation>
</message>
<message>
<source>“{path}” is a folder. Give a file name.</source>
<translation>“{path}”是文件夹。请给出文件名。</translation>
</message>
<message>
<source>“{path}” is not an ordinary file. Choose another name.</source>
<translation>“{path}”不是普通文件。请换一个名称。</translation>
</message>
<message>
<source>“{span}” is not a row or a range of rows from 1 to {count:,}.</source>
<translation>“{span}”不是 1 至 {count:,} 之间的行号或行号范围。</translation>
</message>
<message>
<source>“{text}” cannot be written in the source's encoding, {encoding}. Choose Standard CSV.</source>
<translation>“{text}”无法用源文件的编码 {encoding} 写出。请选择标准 CSV。</translation>
</message>
<message>
<source>“{text}” is read as {value}.</source>
<translation>“{text}”被读作 {value}。</translation>
</message>
<message>
<source>“{value}” in row {row:,} of column “{name}” could have a decimal comma or a thousands separator. Set the decimal mark to comma or point.</source>
<translation>“{name}”列第 {row:,} 行的“{value}”中，逗号可能是小数点，也可能是千位分隔符。请把小数点符号设为逗号或句点。</translation>
</message>
</context>
</TS>