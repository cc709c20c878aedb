package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.decision.DecisionTable;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.chart.Palette;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/** Puts a document's sheets into a book, in their order, and ties their formulas together. */
final class Assembly {
  private final Book book;
  private final Document document;
  private final SheetPlan plan;
  private final int mostRows;
  private final Editables editables;
  private final List<TableSheet> sheets = new ArrayList<>();

  Assembly(Book book, Document document, int mostRows) {
    this.book = book;
    this.document = document;
    this.mostRows = mostRows;
    plan = new SheetPlan(document);
    editables =
        new Editables(
            book.reserve(book.wording().sheetName(Message.of("book.limits"))),
            plan.tables(),
            plan.decision().map(Sides::figures).orElse(List.of()));
  }

  /** The table in full, and after it any limits and weights. */
  void ofTable(Rows only) {
    TableSheet sheet = add(only, TableSheet.Role.ALONE);
    Referents referents = new Referents(editables, Optional.empty(), Optional.empty());
    sheet.fill(referents);
    limitsFrame()
        .ifPresent(
            frame ->
                new LimitsSheet(book, frame, referents, Optional.empty()).write(List.of(only)));
  }

  void ofDocument() {
    Map<Words, XSSFSheet> pages = new LinkedHashMap<>();
    if (!plan.page().isEmpty()) {
      Message name = Message.of("book.decision");
      book.wording()
          .languages()
          .forEach(words -> pages.put(words, book.sheet(words.heading(name))));
    }
    // Sentences that open the document, or that the user added, stand in front.
    boolean leads =
        pages.isEmpty()
            || plan.afterPage().stream().anyMatch(block -> !TextRow.of(block).isEmpty())
            || document.sections().stream().anyMatch(SheetPlan::isOwn);
    Optional<SummarySheet> front = leads ? Optional.of(summary("book.summary")) : Optional.empty();
    Optional<XSSFSheet> limits = limitsFrame();
    List<Chart> charts = Block.charts(document.blocks()).stream().distinct().toList();
    Optional<ChartSheet> gallery =
        charts.isEmpty()
            ? Optional.empty()
            : Optional.of(new ChartSheet(book, charts, Palette.of(document)));
    List<Rows> visible = plan.visible(room() - (leads ? 0 : 1));
    visible.forEach(rows -> add(rows, TableSheet.Role.VISIBLE));
    SummarySheet summary = front.orElseGet(() -> summary("book.guide"));
    Rows glossary = Glossary.of(plan.tables());
    TableSheet.Role role = room() > 0 ? TableSheet.Role.VISIBLE : TableSheet.Role.HIDDEN;
    sheets.add(new TableSheet(book, book.namedSheet(glossary.title()), glossary, mostRows, role));
    plan.tables().stream()
        .filter(rows -> !visible.contains(rows))
        .forEach(rows -> add(rows, TableSheet.Role.HIDDEN));
    gallery.ifPresent(sheet -> sheets.add(sheet.draw(summary, mostRows)));

    Referents referents = new Referents(editables, runs(), plan.table("scores"));
    Optional<Sides> sides =
        plan.decision()
            .filter(rows -> !Sides.figures(rows).isEmpty())
            .map(rows -> new Sides(rows, plan.table("scorecard"), referents));
    pages.forEach(
        (words, frame) ->
            new DecisionSheet(book, frame, words, plan, referents, sides).write(document.title()));
    limits.ifPresent(
        frame -> {
          new LimitsSheet(book, frame, referents, sides).write(plan.tables());
          summary.list(editables.sheetName(), Message.of("book.limits"));
        });
    gallery.ifPresent(sheet -> summary.list(sheet.name(), Message.of("book.charts")));
    sheets.forEach(sheet -> sheet.fill(referents));
    sheets.forEach(summary::list);
    summary.finish(guide(referents));
  }

  /** How many more sheets may be in view, while none is hidden yet. */
  private int room() {
    return SheetPlan.MOST_VISIBLE - book.size();
  }

  private SummarySheet summary(String name) {
    return new SummarySheet(book, book.namedSheet(Message.of(name)), document, plan.afterPage());
  }

  private Optional<XSSFSheet> limitsFrame() {
    return editables.isEmpty()
        ? Optional.empty()
        : Optional.of(book.reserved(editables.sheetName()));
  }

  private TableSheet add(Rows rows, TableSheet.Role role) {
    Wording wording = book.wording();
    boolean besidePage = !plan.page().isEmpty() && rows.name().equals(DecisionTable.NAME);
    String name =
        besidePage ? wording.sheetName(Message.of("book.decision.table")) : wording.sheetName(rows);
    TableSheet sheet = new TableSheet(book, book.sheet(name), rows, mostRows, role);
    sheets.add(sheet);
    return sheet;
  }

  private Optional<RunCells> runs() {
    return sheets.stream()
        .filter(sheet -> sheet.rows().name().equals(RunCells.TABLE))
        .findFirst()
        .map(RunCells::new);
  }

  private List<Message> guide(Referents referents) {
    List<Message> guide = new ArrayList<>();
    if (referents.runs().isPresent()) {
      guide.addAll(List.of(Message.of("book.live.runs"), Message.of("book.live.order")));
    }
    if (!editables.isEmpty()) {
      guide.add(Message.of("book.live.limits").with("sheet", Message.of("book.limits")));
    }
    if (!guide.isEmpty()) {
      guide.add(Message.of("book.live.not"));
    }
    return guide;
  }
}
