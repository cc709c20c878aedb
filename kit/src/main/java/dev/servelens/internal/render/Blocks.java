package dev.servelens.internal.render;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import java.util.ArrayList;
import java.util.List;

/** Finds the blocks of a document, those inside folds included. */
public final class Blocks {
  private Blocks() {}

  /** Every block in reading order. */
  public static List<Block> of(Document document) {
    List<Block> all = new ArrayList<>(unfolded(document.lead()));
    document.sections().forEach(section -> all.addAll(unfolded(section.blocks())));
    return all;
  }

  /** The blocks, with each fold followed by what it holds. */
  public static List<Block> unfolded(List<Block> blocks) {
    List<Block> all = new ArrayList<>();
    for (Block block : blocks) {
      all.add(block);
      if (block instanceof Block.Details details) {
        all.addAll(unfolded(details.blocks()));
      }
    }
    return all;
  }

  /** The charts that stand directly among these blocks. */
  public static List<Chart> charts(List<Block> blocks) {
    List<Chart> charts = new ArrayList<>();
    for (Block block : blocks) {
      if (block instanceof Block.Picture picture) {
        charts.add(picture.chart());
      }
    }
    return charts;
  }
}
