package io.lakehouse.storage.plain.csv;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Words that name columns far more often than they are values. They tell a header where types cannot. */
final class UsualNames {
    private static final Pattern WORD_GAP = Pattern.compile("[\\s_]+");
    private static final Set<String> WORDS = Set.of(WORD_GAP.split("""
            account address age amount author category city code comment company country county customer date day
            department description district email employee group id index indicator item key label location metric
            month name note notes number phone price product qty quantity region remarks score sku state status store
            text title type user value week year
            adresse betrag datum kunde land ort preis produkt stadt nom pays produit ville ciudad fecha nombre
            producto naam nome"""));

    private UsualNames() {}

    /** As {@code Region} or {@code customer_id} is. */
    static boolean isName(String cell) {
        return cell.indexOf(' ') < 0 && endsInName(cell);
    }

    /** As {@code full name} does, but {@code Kansas City} too. A longer text is no name. */
    static boolean endsInName(String cell) {
        List<String> words =
                List.of(WORD_GAP.split(cell.replace("#", "").strip().toLowerCase(Locale.ROOT), -1));
        return words.size() <= 2 && WORDS.contains(words.get(words.size() - 1));
    }

    static boolean areIn(Head.Row row) {
        return row.cells().stream().anyMatch(UsualNames::isName);
    }
}
