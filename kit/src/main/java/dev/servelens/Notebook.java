package dev.servelens;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.KernelDisplay;
import dev.servelens.internal.render.Text;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.html.Html;
import dev.servelens.internal.vocabulary.Message;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import tech.tablesaw.api.Table;

/**
 * Rich display in the IJava kernel. {@code servelens notebook} turns it on; in another Jupyter,
 * start with:
 *
 * <pre>{@code
 * %jars servelens-all.jar
 * import dev.servelens.*;
 * Notebook.install();
 * }</pre>
 */
public final class Notebook {
  private static final String TEXT = "text/plain";
  private static final String HTML = "text/html";
  private static final String PNG = "image/png";
  private static final int CHART_WIDTH = 800;
  private static final int CHART_HEIGHT = 450;
  private static final int MOST_TEXT_ROWS = 10;

  private static volatile Language language = Language.ENGLISH;

  private static volatile boolean installed;

  private Notebook() {}

  /**
   * Makes every {@link Result}, Tablesaw table and JFreeChart chart show itself, as a cell's last
   * expression and through {@code display(x)}. Outside a notebook it does nothing.
   */
  public static void install() {
    KernelDisplay.find()
        .ifPresent(
            kernel -> {
              kernel.register(Result.class, HTML, Notebook::forms);
              installed = true;
              kernel.register(Table.class, HTML, Notebook::forms);
              kernel.register(JFreeChart.class, PNG, Notebook::forms);
            });
  }

  /** Chooses the language in which results show themselves from now on. */
  public static void language(Language chosen) {
    language = chosen;
  }

  static boolean isInstalled() {
    return installed;
  }

  /** The language of refusals, which outside a notebook is English. */
  static Language language() {
    return installed ? language : Language.ENGLISH;
  }

  /** In a notebook, says under the cell what a call left undone, which a table has no room for. */
  static void warn(Supplier<List<Message>> remarks) {
    if (installed) {
      remarks.get().forEach(remark -> System.err.println(language.say(remark)));
    }
  }

  /** A result by MIME type. */
  static Map<String, String> forms(Result result) {
    return Map.of(
        HTML, Html.fragment(result.document(), language.words()), TEXT, result.toText(language));
  }

  /** A table keeps the column names that code uses, so it is shown once whatever the language. */
  static Map<String, String> forms(Table table) {
    Rows rows = Tablesaw.rows(table, false);
    Words words = language.first();
    return Map.of(
        HTML, Html.fragment(Document.of(rows), List.of(words)),
        TEXT, Text.of(Document.of(rows.head(MOST_TEXT_ROWS).titled(size(table))), words));
  }

  static Map<String, String> forms(JFreeChart chart) {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    Uncheck.run(() -> ChartUtils.writeChartAsPNG(png, chart, CHART_WIDTH, CHART_HEIGHT));
    return Map.of(
        PNG,
        Base64.getEncoder().encodeToString(png.toByteArray()),
        TEXT,
        chart.getTitle() == null ? "JFreeChart" : chart.getTitle().getText());
  }

  private static Message size(Table table) {
    return Message.of("notebook.table_size")
        .with("name", String.valueOf(table.name()))
        .with("shown", Math.min(MOST_TEXT_ROWS, table.rowCount()))
        .with("rows", table.rowCount());
  }
}
