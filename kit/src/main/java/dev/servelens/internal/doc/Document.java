package dev.servelens.internal.doc;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a command or a report says: the answer first, then its sections.
 *
 * @param lead the blocks before the first section
 * @param tables the full tables behind it, the main one first: what CSV, JSON and a workbook's
 *     sheets hold. Pages and the terminal show only the tables that stand in blocks
 * @param appendix what only a page has room for, folded; every other form names it and leaves it
 *     out
 */
public record Document(
    Message title,
    List<Block> lead,
    List<Section> sections,
    List<Rows> tables,
    List<Section> appendix) {
  public Document {
    lead = List.copyOf(lead);
    sections = List.copyOf(sections);
    tables = List.copyOf(tables);
    appendix = List.copyOf(appendix);
  }

  public Document(Message title, List<Block> lead, List<Section> sections, List<Rows> tables) {
    this(title, lead, sections, tables, List.of());
  }

  /** Whether its lead is a decision page, which has a printed page to itself. */
  public boolean opensWithDecision() {
    return lead.stream().anyMatch(Block.Labelled.class::isInstance);
  }

  /** For a form that leaves the appendix out: what it holds, and where to find it. */
  public Optional<Message> appendixNote() {
    return appendix.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Message.of("report.appendix.elsewhere")
                .with("titles", appendix.stream().map(Section::title).toList()));
  }

  /** A document that is one table. */
  public static Document of(Rows rows) {
    return new Document(rows.title(), List.of(new Block.Tabular(rows)), List.of(), List.of(rows));
  }

  /** A document that is one chart. */
  public static Document of(Chart chart) {
    return of(chart.title(), new Block.Picture(chart));
  }

  /** A document that is one block. */
  public static Document of(Message title, Block only) {
    return new Document(title, List.of(only), List.of(), List.of());
  }

  /** Its table, if it is nothing but one table. */
  public Optional<Rows> onlyTable() {
    return sections.isEmpty() && lead.size() == 1 && lead.get(0) instanceof Block.Tabular only
        ? Optional.of(only.rows())
        : Optional.empty();
  }

  /** The small print of its lead. */
  public List<Message> notes() {
    return lead.stream()
        .filter(Block.Note.class::isInstance)
        .map(note -> ((Block.Note) note).text())
        .toList();
  }

  /** The tables that stand in its blocks, then those behind it. */
  public List<Rows> everyTable() {
    Stream<Rows> shown =
        blocks().stream()
            .filter(Block.Tabular.class::isInstance)
            .map(block -> ((Block.Tabular) block).rows());
    return Stream.concat(shown, tables.stream()).toList();
  }

  /** Every block in reading order, those inside folds and the appendix included. */
  public List<Block> blocks() {
    List<Block> all = new ArrayList<>(lead);
    sections.forEach(section -> all.addAll(section.blocks()));
    appendix.forEach(section -> all.addAll(section.blocks()));
    return Block.unfolded(all);
  }

  public Optional<Rows> table(String name) {
    return tables.stream().filter(rows -> rows.name().equals(name)).findFirst();
  }

  /** The table of this name; the refusal lists those that there are. */
  public Rows required(String name) {
    List<String> names = tables.stream().map(Rows::name).toList();
    Message unknown = Message.of("table.unknown").with("name", name).with("names", names);
    return table(name)
        .orElseThrow(
            () -> new InputException(unknown.with("nearest", Spelling.nearest(name, names))));
  }
}
