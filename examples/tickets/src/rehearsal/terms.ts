export const SALE = { showId: 'opening-night', seats: 500, euros: 45, buyers: 10_000 }
