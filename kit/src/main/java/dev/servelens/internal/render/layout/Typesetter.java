package dev.servelens.internal.render.layout;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rewriter;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.render.ShownTable;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.chart.Palette;
import dev.servelens.internal.render.chart.Png;
import dev.servelens.internal.render.chart.Poster;
import dev.servelens.internal.render.chart.Typeface;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.Collections;
import java.util.List;

/** Sets a document on paper: each language in turn, with its folds opened and no appendix. */
public final class Typesetter {
  private static final int MOST_ROWS = 250;
  private static final double POINTS_A_PIXEL = 0.66;
  private static final Rewriter SPELLER = new Rewriter(Typeface::spelt);

  private final Document document;
  private final Words words;
  private final Paper paper;
  private final Palette palette;

  private Typesetter(Document document, Words words, Paper paper) {
    this.document = document;
    this.words = words;
    this.paper = paper;
    this.palette = Palette.of(SPELLER.document(document));
  }

  public static void set(Document document, List<Words> languages, Paper paper) {

    languages.forEach(words -> new Typesetter(document, words, paper).edition());
  }

  private void edition() {
    boolean decides = document.opensWithDecision();
    paper.begin(words, decides ? DecisionFit.typeSize(document, words) : Paper.TYPE_SIZE);
    paper.paragraph(Paper.Voice.TITLE, words.heading(document.title()));
    blocks(document.lead(), document.title());
    if (decides) {
      paper.blanks(DecisionFit.blanks(words));
      if (!document.sections().isEmpty() || !document.appendix().isEmpty()) {
        paper.begin(words, Paper.TYPE_SIZE);
      }
    }
    for (Section section : document.sections()) {
      paper.paragraph(Paper.Voice.SECTION, words.heading(section.title()));
      blocks(section.blocks(), section.title());
    }
    document
        .appendixNote()
        .ifPresent(
            note -> {
              paper.paragraph(Paper.Voice.SECTION, words.heading(Message.of("report.appendix")));
              say(Paper.Voice.BODY, note);
            });
  }

  /** A table right under a heading does not repeat it. */
  private void blocks(List<Block> blocks, Message under) {
    for (int i = 0; i < blocks.size(); i++) {
      if (blocks.get(i) instanceof Block.Tabular table) {
        if (i > 0 || !table.rows().title().equals(under)) {
          paper.paragraph(Paper.Voice.CAPTION, words.heading(table.rows().title()));
        }
        table(ShownTable.of(table.rows(), MOST_ROWS));
      } else {
        block(blocks.get(i));
      }
    }
  }

  private void block(Block block) {
    if (block instanceof Block.Labelled entry) {
      paper.labelled(words.heading(entry.label()), texts(entry.items()));
    } else if (block instanceof Block.Banner banner) {
      paper.banner(banner.tone(), words.text(banner.text()));
    } else if (block instanceof Block.Bullets bullets) {
      paper.bullets(texts(bullets.items()));
    } else if (block instanceof Block.Picture picture) {
      picture(picture.chart());
    } else if (block instanceof Block.Heading heading) {
      paper.paragraph(Paper.Voice.SUBSECTION, words.heading(heading.text()));
    } else if (block instanceof Block.Paragraph paragraph) {
      say(Paper.Voice.BODY, paragraph.text());
    } else if (block instanceof Block.Note note) {
      say(Paper.Voice.NOTE, note.text());
    } else if (block instanceof Block.Code code) {
      paper.paragraph(Paper.Voice.CODE, code.text());
    } else if (block instanceof Block.Link link) {
      say(
          Paper.Voice.BODY,
          Message.of("page.link").with("text", link.text()).with("path", link.relativePath()));
    } else if (block instanceof Block.Details details) {
      unfold(details);
    }
  }

  /** A fold's summary stands for the caption of a first table that it names. */
  private void unfold(Block.Details details) {
    String summary = words.heading(details.summary());
    paper.paragraph(Paper.Voice.CAPTION, summary);
    Message named =
        !details.blocks().isEmpty()
                && details.blocks().get(0) instanceof Block.Tabular first
                && summary.contains(words.heading(first.rows().title()))
            ? first.rows().title()
            : details.summary();
    blocks(details.blocks(), named);
  }

  private void table(ShownTable table) {
    table.sameThroughout(words).ifPresent(note -> say(Paper.Voice.PREFACE, note));
    List<SetColumn> columns = SetColumn.of(table, words);
    if (table.size() > 0 && !columns.isEmpty()) {
      List<SetColumn> upright = table.isRecord() ? upright(columns) : columns;
      List<TablePart> parts = TablePart.of(upright.stream().map(this::shown).toList());
      for (int i = 0; i < parts.size(); i++) {
        if (parts.size() > 1) {
          say(
              Paper.Voice.PREFACE,
              Message.of("page.table_part").with("n", i + 1).with("total", parts.size()));
        }
        paper.table(parts.get(i));
      }
    }
    table.note().ifPresent(note -> say(Paper.Voice.NOTE, note));
  }

  /** One wide row as a column of names and a column of values. */
  private List<SetColumn> upright(List<SetColumn> columns) {
    List<String> names = columns.stream().map(SetColumn::heading).toList();
    List<Tone> plain = Collections.nCopies(columns.size(), Tone.NEUTRAL);
    return List.of(
        new SetColumn(words.text("page.field"), "", false, names, plain),
        new SetColumn(
            words.text("page.value"),
            "",
            false,
            columns.stream().map(each -> each.cells().get(0)).toList(),
            columns.stream().map(each -> each.tones().get(0)).toList()));
  }

  private SetColumn shown(SetColumn column) {
    return new SetColumn(
        paper.shown(column.name()),
        paper.shown(column.unit()),
        column.numeric(),
        column.cells().stream().map(paper::shown).toList(),
        column.tones());
  }

  private void picture(Chart chart) {
    Chart spelt = Block.charts(SPELLER.document(Document.of(chart)).lead()).get(0);
    for (Poster poster : Poster.sheets(spelt, palette, words)) {
      double scale =
          Math.min(
              POINTS_A_PIXEL,
              Math.min(Paper.WIDTH / poster.width(), 0.95 * Paper.HEIGHT / poster.height()));
      paper.picture(
          new Png(poster).forPrint(),
          scale * poster.width(),
          scale * poster.height(),
          words.heading(chart.title()));
    }
  }

  private void say(Paper.Voice voice, Message message) {
    paper.paragraph(voice, words.text(message));
  }

  private List<String> texts(List<Message> items) {
    return items.stream().map(words::text).toList();
  }
}
