mod contract;
mod rivals;
