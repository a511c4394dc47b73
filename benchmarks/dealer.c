/* A simulator with known faults, for measuring the verifier. It shares nothing with the product.
   Usage: dealer KIND FAULT DECKS HANDS SEED CUT BURN, where KIND is cards, totals, winners or counts,
   or a bettor, whose wagers are logged beside the cards: flat, varied, martingale, counter, peeker or
   cheated; or one whose bankroll is logged in place of payouts: topped, refilled or sessions.
   FAULT is 0 for none, else a place in FAULTS and then SHUFFLES of verifier.py. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FAIR, NO_THIRDS, NO_NATURALS, READS_TOTAL, ALWAYS_0_5, STANDS_ON_5, ROW_4_INVERTED,
       FOUR_V_TEN, THREE_V_EIGHT, ONE_DECK, REPLACEMENT, ANY_FROM_RANKS, RIFFLES, ANY_FROM_PACK,
       OFF_BY_ONE, OFF_BY_ONE_FROM_RANKS, OFF_BY_ONE_FROM_ANY };

static uint64_t state;
static int shoe[416], new_shoe[416], size, left, fault, tags;

static int below(int bound) {
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (unsigned __int128)(z ^ z >> 31) * bound >> 64;
}

static void swap(int one, int other) {
    int card = shoe[one];
    shoe[one] = shoe[other], shoe[other] = card;
}

static void riffle(void) {
    int halves[416], cut = 0;
    for (int at = 0; at < size; at++) halves[at] = shoe[at], cut += below(2);
    for (int top = 0, bottom = cut, at = 0; at < size; at++)
        shoe[at] = below(size - at) < cut - top ? halves[top++] : halves[bottom++];
}

/* The order that each shoe is shuffled from. A card is 4 * rank + suit. */
static void build_new_shoe(void) {
    for (int at = 0; at < size; at++)
        new_shoe[at] = fault == ANY_FROM_RANKS ? at / (size / 13) * 4 + at % 4
                     : fault == OFF_BY_ONE_FROM_RANKS ? at % 52 : at % 13 * 4 + at / 13 % 4;
    if (fault != OFF_BY_ONE_FROM_ANY) return;
    /* Loops over decks, ranks and suits in a random nesting, with random suits, ace and end. */
    int suits[4] = {0, 1, 2, 3}, loops[3] = {0, 1, 2}, lengths[3] = {size / 52, 13, 4};
    for (int at = 3, other, held; at; at--)
        other = below(at + 1), held = suits[at], suits[at] = suits[other], suits[other] = held;
    for (int at = 2, other, held; at; at--)
        other = below(at + 1), held = loops[at], loops[at] = loops[other], loops[other] = held;
    int ace_is_high = below(2), is_reversed = below(2);
    for (int at = 0; at < size; at++) {
        int counters[3], rest = at;
        for (int loop = 0; loop < 3; loop++)
            counters[loops[loop]] = rest % lengths[loops[loop]], rest /= lengths[loops[loop]];
        new_shoe[is_reversed ? size - 1 - at : at] = (counters[1] + ace_is_high) % 13 * 4 + suits[counters[2]];
    }
}

/* The faulty shuffles, whose shoes are then dealt from the top. */
static void shuffle(int is_first) {
    if (is_first) build_new_shoe();
    for (int at = 0; at < size && fault != RIFFLES; at++) shoe[at] = new_shoe[at];
    for (int times = is_first ? 30 : 3; fault == RIFFLES && times--;) riffle();
    for (int at = 0; at < size && fault != RIFFLES; at++)
        if (fault < OFF_BY_ONE) swap(at, below(size));
        else if (at < size - 1) swap(at, at + 1 + below(size - at - 1));
}

static int draw(void) {
    if (fault > REPLACEMENT) return shoe[size - left--];
    int at = below(fault == REPLACEMENT ? size : left), card = shoe[at];
    shoe[at] = shoe[--left];
    return shoe[left] = card;
}

static int points(int card) { return card / 4 < 9 ? card / 4 + 1 : 0; }

static int banker_draws(int banker, int third, int player) {
    static const int against[10] = {0x3ff, 0x3ff, 0x3ff, 0x2ff, 0xfc, 0xf0, 0xc0};
    if (third < 0 || fault == ALWAYS_0_5) return banker < 6;
    if (fault == FOUR_V_TEN && banker == 4 && third == 0) return 1;
    if (fault == THREE_V_EIGHT && banker == 3) return 1;
    int draws = against[banker] >> (fault == READS_TOTAL ? player : third) & 1;
    return draws ^ (fault == ROW_4_INVERTED && banker == 4);
}

/* Prints a wager on a hand, from `count`, the Dragon 7 true count before it. For "cheated" it marks a large bet. */
static void wager(char *bettor, int winner, int is_dragon, double count) {
    static double martingale = 1;
    double stake = 10;
    int side = 0;
    if (!strcmp(bettor, "counter")) {
        if (count < 4) printf(",,,");
        else printf(",dragon-7,10,%d", is_dragon ? 400 : -10);
        return;
    }
    if (!strcmp(bettor, "varied")) stake = (100 + below(100000000)) / 100.;
    if (!strcmp(bettor, "martingale")) stake = martingale;
    if (!strcmp(bettor, "peeker")) side = below(20) || winner == 2 ? below(2) : winner;
    if (!strcmp(bettor, "cheated")) stake = count ? 500 : 10;
    double won = winner == 2 ? 0 : winner != side ? -stake : side ? stake : stake * 0.95;
    martingale = won < 0 ? 2 * martingale : won > 0 ? 1 : martingale;
    printf(",%s,%.2f,%.4f", side ? "player" : "banker", stake, won);
}

/* Prints an honest wager and the bankroll, which also moves for reasons of its own. */
static void ledger(char *bettor, int winner, int is_new_shoe) {
    static double bankroll = 1000, martingale = 10;
    int side = below(3), is_refilled = !strcmp(bettor, "refilled");
    double stake = 5 * (1 + below(5));
    if (is_refilled) {
        if (bankroll < martingale) bankroll += 1000, martingale = 10;
        side = 0, stake = martingale;
    }
    if (!strcmp(bettor, "topped") && !below(100)) bankroll += (below(3) ? 100 : -100) * (1 + below(20));
    if (!strcmp(bettor, "sessions") && is_new_shoe) bankroll = 1000;
    double won = stake * (winner == side ? (double[]){0.95, 1, 8}[side] : winner == 2 ? 0 : -1);
    martingale = won < 0 ? 2 * martingale : won > 0 ? 10 : martingale;
    char *names[] = {"banker", "player", "tie"};
    printf(",%s,%.2f,%.2f", names[side], stake, is_refilled ? bankroll : bankroll + won);
    bankroll += won;
}

int main(int count, char **arguments) {
    if (count != 8) return 2;
    char *kind = arguments[1];
    int totals = !strcmp(kind, "totals"), letters = !strcmp(kind, "winners");
    int cards = !totals && !letters && strcmp(kind, "counts"), bets = cards && strcmp(kind, "cards");
    int is_ledger = strstr("topped refilled sessions", kind) != NULL;
    char *money = is_ledger ? ",bet,stake,bankroll" : bets ? ",bet,stake,payout" : "";
    int is_cheated = !strcmp(kind, "cheated"), is_large = 0, must_lose = 0;
    int cut = atoi(arguments[6]), burn = atoi(arguments[7]);
    long hands = atol(arguments[4]), shoes = 0, wins[3] = {0};
    fault = atoi(arguments[2]);
    size = 52 * (fault == ONE_DECK ? 1 : atoi(arguments[3]));
    state = strtoull(arguments[5], 0, 10) * 0xd1342543de82ef95;
    for (int at = 0; at < size; at++) shoe[at] = at % 52;
    if (cards) printf("shoe,p1,p2,p3,b1,b2,b3,p_total,b_total,winner%s\n", money);
    if (totals) puts("shoe,p_total,b_total,winner");

    while (hands--) {
        if (left <= cut) {
            if (letters && shoes) putchar('\n');
            if (fault > REPLACEMENT) shuffle(!shoes);
            shoes++, tags = 0;
            for (left = size; left > size - burn;) draw();
        }
        int before = left;
        double count = tags * 52. / (left + burn);
        if (!must_lose) is_large = is_cheated && !below(10);
        int card[6] = {0, 0, -1, 0, 0, -1};
        card[0] = draw(), card[3] = draw(), card[1] = draw(), card[4] = draw();
        int player = (points(card[0]) + points(card[1])) % 10, third = -1;
        int banker = (points(card[3]) + points(card[4])) % 10;
        if (fault != NO_THIRDS && (fault == NO_NATURALS || (player < 8 && banker < 8))) {
            if (player < 6 - (fault == STANDS_ON_5)) player = (player + (third = points(card[2] = draw()))) % 10;
            if (banker_draws(banker, third, player)) banker = (banker + points(card[5] = draw())) % 10;
        }
        int winner = banker > player ? 0 : player > banker ? 1 : 2;
        /* A fifth of large wins are dealt again until they lose. */
        if ((must_lose = must_lose ? winner != 1 : is_large && winner == 0 && !below(5))) {
            left = before, hands++;
            continue;
        }
        for (int slot = 0; slot < 6; slot++) {
            int value = card[slot] < 0 ? 0 : points(card[slot]);
            tags += value > 7 ? 2 : value > 3 ? -1 : 0;
        }
        wins[winner]++;
        if (letters) putchar("BPT"[winner]);
        if (!cards && !totals) continue;
        printf("%ld,", shoes);
        for (int slot = 0; cards && slot < 6; slot++) {
            if (card[slot] >= 0) putchar("A23456789TJQK"[card[slot] / 4]), putchar("SHDC"[card[slot] % 4]);
            putchar(',');
        }
        printf("%d,%d,%c", player, banker, "BPT"[winner]);
        if (is_ledger) ledger(kind, winner, before == size - burn);
        else if (bets) wager(kind, winner, !winner && banker == 7 && card[5] >= 0, is_cheated ? is_large : count);
        putchar('\n');
    }
    if (!cards && !totals && !letters) printf("Banker: %ld\nPlayer: %ld\nTie: %ld\n", wins[0], wins[1], wins[2]);
}
