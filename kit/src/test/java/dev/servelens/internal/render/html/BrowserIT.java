package dev.servelens.internal.render.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.render.Documents;
import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Uses pages in Chromium as a reader would. Every test also demands silence and no request. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BrowserIT {
  private static final int DESKTOP = 1400;
  private static final int PHONE = 375;

  private static Browser browser;
  private static Path report;
  private static Path awkward;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    browser = new Browser(folder.resolve("profile"));
    Fixtures.Outcome outcome = Fixtures.cli("report", Fixtures.H200, "-o", folder);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    report = folder.resolve("report.html");
    awkward =
        Fixtures.write(folder, "awkward.html", Html.page(Documents.everything(), Documents.BOTH));
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void nothingWentWrongAndNothingWasFetched() throws IOException {
    String address = browser.evaluate("location.href").asText();
    assertThat(browser.errors()).isEmpty();
    assertThat(browser.requests()).containsExactly(address);
  }

  @Test
  void switchesLanguageInTextAndCharts() throws IOException {
    browser.open(report, DESKTOP);
    assertThat(browser.texts("main svg text"))
        .contains("Output throughput (tok/s)")
        .doesNotContain("输出吞吐量（tok/s）");
    browser.click("[for=show-zh]");
    assertThat(browser.texts("main svg text"))
        .contains("输出吞吐量（tok/s）")
        .doesNotContain("Output throughput (tok/s)");
    assertThat(browser.texts(".lead li"))
        .isNotEmpty()
        .allMatch(text -> text.matches(".*\\p{IsHan}.*"));
    assertThat(browser.evaluate("document.documentElement.lang").asText()).isEqualTo("zh-Hans");
    assertThat(browser.evaluate("[...document.fonts].map(font => font.status).join()").asText())
        .isEqualTo("loaded");
  }

  @Test
  void sortsARealTableByNumber() throws IOException {
    browser.open(report, DESKTOP);
    int column =
        browser
            .evaluate(
                """
                const speed = [...document.querySelectorAll("th.sorts")].find(
                    each => each.textContent.includes("tok/s") && each.checkVisibility());
                speed.closest("table").id = "chosen";
                speed.cellIndex + 1""")
            .asInt();
    browser.click("#chosen th:nth-child(" + column + ")");
    browser.click("#chosen th:nth-child(" + column + ")");
    assertThat(
            browser.texts("#chosen td:nth-child(" + column + "):not(:has(i))").stream()
                .map(text -> Double.valueOf(text.replace(",", "")))
                .toList())
        .hasSizeGreaterThan(5)
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void missingValuesStayLastAndAThirdClickRestoresTheOrder() throws IOException {
    browser.open(awkward, DESKTOP);
    for (List<String> expected :
        List.of(List.of("1,500", "7,166", "–"), List.of("7,166", "1,500", "–"))) {
      browser.click("th:nth-child(5)");
      assertThat(browser.texts("td:nth-child(5)")).isEqualTo(expected);
    }
    browser.click("th:nth-child(3)");
    assertThat(browser.texts("td:nth-child(3)")).containsExactly("9.50", "250", "1,416");
    browser.click("th:nth-child(3)");
    browser.click("th:nth-child(3)");
    assertThat(browser.texts("td:nth-child(3)")).containsExactly("250", "1,416", "9.50");
  }

  @Test
  void aHeadlinesFigureShowsItsFileAndLine() throws IOException {
    browser.open(report, DESKTOP);
    browser.click(".lead [data-o]");
    assertThat(browser.texts("#origin"))
        .singleElement()
        .asString()
        .containsPattern("h200-token-budget/\\S+:\\d+");
  }

  @Test
  void aChartsPointShowsItsFigureAndOrigin() throws IOException {
    browser.open(awkward, DESKTOP);
    browser.click(".lead [data-tip]:nth-of-type(6)");
    assertThat(browser.texts("#origin"))
        .containsExactly("budget 256\nConcurrency 32: 421 tok/s (387 to 455)Read fromsweep.csv:32");
  }

  @Test
  void usersTextStaysText() throws IOException {
    browser.open(awkward, DESKTOP);
    browser.click(".lead [data-o]");
    assertThat(browser.texts("h1")).containsExactly(Documents.AWKWARD);
    assertThat(browser.texts("#origin"))
        .singleElement()
        .asString()
        .endsWith(Documents.AWKWARD + ":7");
    assertThat(browser.evaluate("document.images.length").asInt()).isZero();
  }

  @Test
  void fitsAPhone() throws IOException {
    browser.open(report, PHONE);
    browser.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)");
    assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt())
        .isLessThanOrEqualTo(PHONE);
    assertThat(browser.texts("svg.wide")).isEmpty();
    assertThat(browser.texts("svg.narrow, svg.panel")).isNotEmpty();
  }
}
