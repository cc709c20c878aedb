package dev.servelens.internal.render;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one language of a document as pieces, each a block that can stand by itself. A chart for
 * which {@code picturePath} is empty is left out.
 */
record MarkdownWriter(Words words, int mostRows, Function<Chart, Optional<String>> picturePath) {

  List<String> pieces(Document document) {
    List<String> pieces = new ArrayList<>();
    pieces.add("# " + heading(document.title()));
    pieces.addAll(blocks(document.lead(), document.title()));
    for (Section section : document.sections()) {
      List<String> blocks = blocks(section.blocks(), section.title());
      if (!blocks.isEmpty()) {
        pieces.add("## " + heading(section.title()));
        pieces.addAll(blocks);
      }
    }
    document.appendixNote().map(this::note).ifPresent(pieces::add);
    return pieces;
  }

  String note(Message text) {
    return "<sub>" + sentence(text) + "</sub>";
  }

  private List<String> blocks(List<Block> blocks, Message under) {
    return IntStream.range(0, blocks.size())
        .mapToObj(i -> block(blocks.get(i), i == 0 ? under : null))
        .filter(s -> !s.isEmpty())
        .toList();
  }

  private String block(Block block, @Nullable Message under) {
    if (block instanceof Block.Banner banner) {
      return "> **" + sentence(banner.text()) + "**";
    } else if (block instanceof Block.Heading heading) {
      return "### " + heading(heading.text());
    } else if (block instanceof Block.Paragraph paragraph) {
      return sentence(paragraph.text());
    } else if (block instanceof Block.Note note) {
      return note(note.text());
    } else if (block instanceof Block.Bullets bullets) {
      return list(bullets.items());
    } else if (block instanceof Block.Labelled entry) {
      return "**"
          + heading(entry.label())
          + "**"
          + (entry.items().size() == 1
              ? "\\\n" + sentence(entry.items().get(0))
              : "\n\n" + list(entry.items()));
    } else if (block instanceof Block.Tabular tabular) {
      return table(ShownTable.of(tabular.rows(), mostRows), under);
    } else if (block instanceof Block.Picture picture) {
      return picture(picture.chart());
    } else if (block instanceof Block.Code code) {
      String fence = Inline.fence(code.text(), 3);
      return fence + "\n" + Printable.of(code.text()).stripTrailing() + "\n" + fence;
    } else if (block instanceof Block.Link link) {
      return link(sentence(link.text()), link.relativePath());
    }
    return details((Block.Details) block);
  }

  private String list(List<Message> items) {
    return items.stream().map(item -> "- " + sentence(item)).collect(Collectors.joining("\n"));
  }

  private String table(ShownTable table, @Nullable Message under) {
    List<String> parts = new ArrayList<>();
    if (!table.title().equals(under)) {
      parts.add("**" + heading(table.title()) + "**");
    }
    table.sameThroughout(words).ifPresent(caption -> parts.add(sentence(caption)));
    if (table.size() > 0) {
      parts.add(
          (table.isRecord() ? PipeTable.asList(table, words) : PipeTable.of(table, words)).strip());
    }
    table.note().ifPresent(note -> parts.add(note(note)));
    return String.join("\n\n", parts);
  }

  private String picture(Chart chart) {
    String title = heading(chart.title());
    return picturePath.apply(chart).map(path -> "!" + link(title, path)).orElse("");
  }

  private String details(Block.Details details) {
    List<String> inside = blocks(details.blocks(), details.summary());
    if (inside.isEmpty()) {
      return "";
    }
    // The summary is HTML, where backslashes escape nothing and a blank line ends the tag.
    String summary = Printable.markup(Printable.line(words.heading(details.summary())));
    return "<details><summary>"
        + summary.replace("@", "@&#8203;")
        + "</summary>\n\n"
        + String.join("\n\n", inside)
        + "\n\n</details>";
  }

  private static String link(String text, String path) {
    return "[" + text + "](" + Printable.relativeUrl(path) + ")";
  }

  private String sentence(Message message) {
    return Inline.line(words.spans(message));
  }

  private String heading(Message message) {
    return Inline.text(words.heading(message)).strip();
  }
}
