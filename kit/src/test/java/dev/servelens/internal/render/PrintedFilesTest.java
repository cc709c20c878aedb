package dev.servelens.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.Servelens;
import dev.servelens.Study;
import dev.servelens.internal.testing.Fixtures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.xwpf.extractor.XWPFWordExtractor;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.Table;

/** PDF and Word files obey the rules of the others. */
class PrintedFilesTest {
  @TempDir Path study;

  private Path pdf;
  private Path docx;

  @BeforeEach
  void measure() {
    Fixtures.write(study, "sweep.csv", "concurrency,output_tps\n1,80\n");
    pdf = study.resolve("out/report.pdf");
    docx = study.resolve("out/report.docx");
  }

  private Fixtures.Outcome report(String... flags) {
    Stream<Object> usual = Stream.of("report", study, "-o", pdf.getParent(), "--lang", "en");
    return Fixtures.cli(Stream.concat(usual, Stream.of(flags)).toArray());
  }

  private XWPFDocument word() throws IOException {
    return new XWPFDocument(new ByteArrayInputStream(Files.readAllBytes(docx)));
  }

  private void commentOnTheWordFile() throws IOException {
    try (XWPFDocument file = word();
        OutputStream out = Files.newOutputStream(docx)) {
      file.createParagraph().createRun().setText("Agreed.");
      file.write(out);
    }
  }

  @Test
  void areRedactedAndWrittenAgainAlike() throws IOException {
    String[] flags = {"--to", "pdf,DOCX", "--redact", "--note", "Ran on 192.0.2.7"};
    assertThat(report(flags).err()).contains("Wrote " + pdf, "Wrote " + docx);
    byte[] first = Files.readAllBytes(pdf);
    try (XWPFWordExtractor text = new XWPFWordExtractor(word())) {
      assertThat(List.of(Pages.of(first).get(0), text.getText()))
          .allSatisfy(
              each -> assertThat(each).contains("Ran on [address-1]").doesNotContain("192.0.2.7"));
    }
    assertThat(report(flags).status()).isZero();
    assertThat(pdf).hasBinaryContent(first);
  }

  @Test
  void aReviewersCopyIsNeverReplaced() throws IOException {
    report("--to", "pdf,docx");
    commentOnTheWordFile();
    Files.writeString(pdf, "9 0 obj<<>>endobj\nstartxref\n9\n%%EOF\n", StandardOpenOption.APPEND);
    Fixtures.Outcome refused = report("--to", "pdf,docx", "--note", "a later thought");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(pdf.toString(), docx.toString());
    assertThat(Files.readString(pdf.resolveSibling("report.md"))).doesNotContain("a later thought");
  }

  @Test
  void anEarlierFileIsRemovedOrIfChangedNamed() throws IOException {
    report("--to", "pdf,docx");
    commentOnTheWordFile();
    assertThat(report().err()).contains("Removed " + pdf, docx + " is not of this report");
    assertThat(pdf).doesNotExist();
    assertThat(docx).exists();
  }

  @Test
  void anUnknownTypeIsRefusedBeforeAnythingIsWritten() {
    Fixtures.Outcome outcome = report("--to", "pdf,odt");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("odt", "docx", "pdf");
    assertThat(pdf.getParent()).doesNotExist();
  }

  @Test
  void anyResultIsSavedAndAWalkReadsNoneOfThem() throws IOException {
    Study read = Servelens.read(study.toString());
    read.report().to("pdf", "docx").writeTo(study);
    Path saved = read.plot().save(study.resolve("mine.pdf").toString());
    read.report().save(study.resolve("mine.docx").toString());
    assertThat(Pages.of(Files.readAllBytes(saved))).hasSize(2);
    Table files = Servelens.read(study.toString()).table("files");
    assertThat(
            files
                .where(files.stringColumn("status").isNotEqualTo("skipped"))
                .stringColumn("file")
                .asList())
        .singleElement()
        .asString()
        .endsWith("sweep.csv");
  }
}
